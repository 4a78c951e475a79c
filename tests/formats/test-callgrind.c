/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the lines of a Callgrind body mean. */

#include "support.h"

static void
test_only_self_costs_move_the_base (void)
{
  assert_costs ("positions: instr line\nevents: A B\nfl=a.c\nfn=f\n"
                "0x10 5 1 2\n"
                "cfn=g\ncalls=3 +16 +10\n+2 +1 7\n"
                "jcnd=1/4 -1 *\n+4 *\n"
                "jfi=b.c\njcnd=4 1 0x80 9\n* *\n"
                "fn=g\n+1 -1\n",
                "f[a.c|] a.c:5@10 1 2\n"
                "f[a.c|] a.c:6@12 calls g[a.c|]:15@20 3/0 7 0\n"
                "f[a.c|] a.c:5@14 jumps a.c:5@f 1/4 0 0\n"
                "f[a.c|] a.c:5@10 jumps b.c:9@80 1/4 0 0\n"
                "g[a.c|] a.c:4@11 0 0\n");
}

static void
test_files_and_objects (void)
{
  assert_costs ("creator: callgrind-3.19.0\nevents: Ir\nob=app\nfl=a.c\nfn=f\n"
                "fi=inline.h\n1 1\n"
                "cfn=g\ncalls=0 9\n1 2\n"
                "cob=libc\ncfi=???\ncfn=g\ncalls=1\n1 3\n"
                "fe=a.c\ncfn=g\ncalls=1 0 0 0\n2 4\n"
                "fi=inline.h\nfn=h\n3 5\n",
                "f[a.c|app] inline.h:1@0 1\n"
                "f[a.c|app] inline.h:1@0 calls g[inline.h|app]:9@0 0/0 2\n"
                "f[a.c|app] inline.h:1@0 calls g[|libc]:1@0 1/0 3\n"
                "f[a.c|app] a.c:2@0 calls g[a.c|app]:0@0 1/0 4\n"
                "h[a.c|app] a.c:3@0 5\n");
}

static void
test_name_ids (void)
{
  assert_costs ("events: A\nfl=(0) a.c\n"
                "jfn=(18446744073709551615) far\nfrfn=(3) near\n"
                "fn=(18446744073709551615)\n1 1\nfn=(3)\n1 2\n"
                "fn=(3) other\n1 3\nfn=(7)\n1 4\nfn=(below main)\n1 5\nfn=\n1 6\nfn=(3)\n1 7\n",
                "far[a.c|] a.c:1@0 1\nnear[a.c|] a.c:1@0 2\nother[a.c|] a.c:1@0 3\n(7)[a.c|] a.c:1@0 4\n"
                "(below main)[a.c|] a.c:1@0 5\n[a.c|] a.c:1@0 6\nother[a.c|] a.c:1@0 7\n");
}

static void
test_levels_and_callers (void)
{
  assert_costs ("events: Ir\ncreator: callgrind-3.19.0\n"
                "fn=(4) f\nfn=(6) g\nfn=(9) (4)'2'(6)\n1 1\n"
                "fn=<&'a T>::f<'x'>\n1 2\nfn=S::f() const &'2\n1 3\n",
                "f'g+[|] :1@0 1\n<&'a T>::f<'x'>[|] :1@0 2\nS::f() const &+[|] :1@0 3\n");
}

static void
test_spellings_of_costs (void)
{
  assert_costs ("events: A  B\tC\nfn=f\n1\t0x1F  .\t-3 \r\n2 000000000000000000000007\n",
                "f[|] :1@0 31 0 -3\nf[|] :2@0 7 0 0\n");
  assert_costs ("positions: addr bb\nevents: A\nfn=f\n0x20 0x10 18446744073709551615\n",
                "f[|] :0@20 18446744073709551615\n");
  assert_costs ("events: A B\nfn=f\n1 1 2\nevents: B A\nfn=f\n1 3\n", "f[|] :1@0 1 2\nf[|] :1@0 0 3\n");
}

static void
test_relative_positions_across_parts (void)
{
  g_autoptr (GvProfile) relative = load_fixture ("callgrind/callgrind.out.posbase");
  g_autoptr (GvProfile) absolute = load_fixture ("callgrind/callgrind.out.posbase-absolute");
  g_autofree char *relative_costs = list_costs (relative);
  g_autofree char *absolute_costs = list_costs (absolute);

  g_assert_cmpuint (relative->calls.parts.len, ==, 57);
  g_assert_nonnull (strstr (absolute_costs, "@401"));
  g_assert_cmpstr (relative_costs, ==, absolute_costs);
}

/* Xdebug writes a block for each call, so memory must follow the places and not the file. */
static void
test_repeated_blocks_are_merged (void)
{
  g_autoptr (GString) text = g_string_new ("events: A\n");

  for (int i = 0; i < 20000; i++)
    g_string_append (text, "fn=g\n2 3\nfn=f\n1 1\ncfn=g\ncalls=1 0\n1 3\n");
  assert_costs (text->str, "g[|] :2@0 3\nf[|] :1@0 1\nf[|] :1@0 calls g[|]:0@0 1/0 3\n"
                           "g[|] :2@0 59997\nf[|] :1@0 19999\nf[|] :1@0 calls g[|]:0@0 19999/0 59997\n");
}

static void
test_shared_callers (void)
{
  assert_costs ("creator: callgrind-3.19.0\nevents: Ir\n"
                "fn=f'a'b\n1 1\nfn=g'2'a'b\n1 2\nfn=g'a\n1 3\nfn=a'b\n1 4\nfn=h'b'a\n1 5\nfn=h'2a'b\n1 6\n",
                "f'a'b[|] :1@0 1\ng'a'b+[|] :1@0 2\ng'a[|] :1@0 3\na'b[|] :1@0 4\nh'b'a[|] :1@0 5\n"
                "h'2a'b[|] :1@0 6\n");
  assert_costs ("creator: callgrind-3.19.0\nevents: Ir\nfn=(2) a\nfn=f'(2)\n1 1\nfn=(2) b\nfn=g'(2)\n1 2\n",
                "f'a[|] :1@0 1\ng'b[|] :1@0 2\n");
}

/* Appends a self cost or a call, and returns whether all sums still fit: of two self costs, two costs of
 * calls, and the calls. */
static gboolean
write_large_record (GRand *random, GString *text, GvValue sums[5])
{
  gboolean is_call = g_rand_boolean (random);
  guint64 numbers[3];

  for (int i = 0; i < 3; i++)
    numbers[i] = (guint64) g_rand_int (random) << g_rand_int_range (random, 26, 30);

  g_string_append_printf (text, "fn=f%d\n", g_rand_int_range (random, 0, 4));
  if (is_call)
    g_string_append_printf (text, "cfn=f0\ncalls=%" G_GUINT64_FORMAT " 1\n", numbers[2]);
  else
    g_string_append (text, "\n\n");
  g_string_append_printf (text, "1 %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT "\n", numbers[0], numbers[1]);

  sums += is_call ? 2 : 0;
  sums[0] += numbers[0];
  sums[1] += numbers[1];
  sums[2] += is_call ? numbers[2] : 0;
  return MAX (MAX (sums[0], sums[1]), sums[2]) <= G_MAXUINT64;
}

/* The early records are added unchecked, and must still count towards the limit. */
static void
test_overflow_is_found_at_its_line (void)
{
  for (guint32 seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) text = g_string_new ("events: A B\n");
      g_autoptr (GError) error = NULL;
      g_autofree char *blame = NULL;
      GvValue sums[5] = { 0 };
      guint line = 5;

      for (; write_large_record (random, text, sums); line += 4)
        continue;
      g_string_append (text, "1 0\n");

      blame = g_strdup_printf (", line %u: ", line);
      g_assert_null (try_load (text->str, text->len, &error));
      g_assert_error (error, GV_ERROR, GV_ERROR_LIMIT);
      g_assert_nonnull (strstr (error->message, blame));
    }
}

/* Writes one profile in full and in compressed form at once. */
typedef struct
{
  GRand *random;
  GString *full;
  GString *compressed;
  guint64 base[2];
  gboolean is_defined[3][8];
} Writer;

static void
write_both (Writer *self, const char *text)
{
  g_string_append (self->full, text);
  g_string_append (self->compressed, text);
}

static void
write_name (Writer *self, const char *key, int table)
{
  int name = g_rand_int_range (self->random, 0, 8);

  /* IDs from 0 up into the billions. */
  g_string_append_printf (self->full, "%s=name %d\n", key, name);
  g_string_append_printf (self->compressed, "%s=(%" G_GUINT64_FORMAT ")", key, (guint64) name << 5 * name);
  if (!self->is_defined[table][name] || g_rand_int_range (self->random, 0, 10) == 0)
    g_string_append_printf (self->compressed, " name %d", name);
  g_string_append_c (self->compressed, '\n');
  self->is_defined[table][name] = TRUE;
}

static void
write_position (Writer *self, gboolean moves_base)
{
  for (int i = 0; i < 2; i++)
    {
      guint64 value = g_rand_int_range (self->random, 100, 105);

      g_string_append_printf (self->full, "%" G_GUINT64_FORMAT " ", value);
      if (g_rand_int_range (self->random, 0, 5) == 0)
        g_string_append_printf (self->compressed, "0x%" G_GINT64_MODIFIER "x ", value);
      else if (value == self->base[i])
        g_string_append (self->compressed, "* ");
      else
        g_string_append_printf (self->compressed, "%+" G_GINT64_MODIFIER "d ",
                                (gint64) (value - self->base[i]));
      if (moves_base)
        self->base[i] = value;
    }
}

static void
write_costs (Writer *self, gboolean moves_base)
{
  int n_costs = g_rand_int_range (self->random, 0, 4);

  write_position (self, moves_base);
  for (int i = 0; i < 3; i++)
    {
      guint32 cost = i < n_costs ? g_rand_int (self->random) : 0;

      g_string_append_printf (self->full, " %u", cost);
      if (i < n_costs)
        g_string_append_printf (self->compressed, " %u", cost);
    }
  write_both (self, "\n");
}

static void
write_step (Writer *self)
{
  static const struct
  {
    const char *key;
    int table;
  } names[] = {
    { "ob", 0 }, { "cob", 0 }, { "fl", 1 }, { "fi", 1 }, { "cfi", 1 }, { "fn", 2 }, { "jfn", 2 }
  };
  guint step = g_rand_int_range (self->random, 0, G_N_ELEMENTS (names) + 6);

  if (step < G_N_ELEMENTS (names))
    write_name (self, names[step].key, names[step].table);
  else if (step < G_N_ELEMENTS (names) + 2)
    {
      write_name (self, "cfn", 2);
      write_both (self, step == G_N_ELEMENTS (names) ? "calls=2 " : "jcnd=1/2 ");
      write_position (self, FALSE);
      write_both (self, "\n");
      write_costs (self, FALSE);
    }
  else
    write_costs (self, TRUE);
}

static void
test_compression_changes_nothing (void)
{
  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) full = g_string_new (NULL);
      g_autoptr (GString) compressed = g_string_new (NULL);
      Writer writer = { random, full, compressed };
      g_autoptr (GvProfile) profile = NULL;
      g_autofree char *expected = NULL;

      write_both (&writer, "positions: instr line\nevents: A B C\n");
      for (int i = 0; i < 200; i++)
        write_step (&writer);

      profile = load_text (full->str);
      expected = list_costs (profile);
      g_assert_cmpuint (profile->calls.arcs.len, >, 0);
      assert_costs (compressed->str, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/callgrind/base", test_only_self_costs_move_the_base);
  g_test_add_func ("/callgrind/files-and-objects", test_files_and_objects);
  g_test_add_func ("/callgrind/name-ids", test_name_ids);
  g_test_add_func ("/callgrind/levels-and-callers", test_levels_and_callers);
  g_test_add_func ("/callgrind/shared-callers", test_shared_callers);
  g_test_add_func ("/callgrind/overflow", test_overflow_is_found_at_its_line);
  g_test_add_func ("/callgrind/costs", test_spellings_of_costs);
  g_test_add_func ("/callgrind/base-across-parts", test_relative_positions_across_parts);
  g_test_add_func ("/callgrind/repeated-blocks", test_repeated_blocks_are_merged);
  g_test_add_func ("/callgrind/compression", test_compression_changes_nothing);
  return g_test_run ();
}
