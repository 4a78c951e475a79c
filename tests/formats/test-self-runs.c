/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs of self costs take a short cut, but never with tabs between their fields. So each text must give the
 * same as its copy with tabs. */

#include "support.h"

#include <string.h>

#define PICK(random, choices) (choices)[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))]

static gboolean
one_in (GRand *random, int count)
{
  return g_rand_int_range (random, 0, count) == 0;
}

/* The error if there is one, since that names a line. */
static char *
describe_reading (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GvProfile) profile = try_load (text, strlen (text), &error);
  g_autofree char *description = profile != NULL ? describe (profile) : g_strdup (error->message);
  GString *result = g_string_new (description);

  for (gsize i = 0; profile != NULL && i < profile->calls.self_costs.len; i++)
    g_string_append_printf (result, " %" G_GUINT64_FORMAT, profile->calls.self_costs.data[i]);
  return g_string_free (result, FALSE);
}

static char *
read_both_ways (const char *header, const char *body)
{
  g_autofree char *tabbed_body = g_strdelimit (g_strdup (body), " ", '\t');
  g_autofree char *tabbed = g_strconcat (header, tabbed_body, NULL);
  g_autofree char *plain = g_strconcat (header, body, NULL);
  g_autofree char *expected = describe_reading (tabbed);
  char *description = describe_reading (plain);

  g_assert_cmpstr (description, ==, expected);
  return description;
}

static void
write_cost_line (GRand *random, GString *body, int n_fields, int n_events, int oddness)
{
  static const char *const fields[] = { "*", "+1", "+4", "-3", "+200", "-70000", "0", "17", "900000" };
  static const char *const odd_fields[] = { "0x4f", "+0x10", "2147483647", "2147483648",
                                            "18446744073709551615" };
  static const char *const costs[] = { "0", "1", "127", "128", "2067", "4294967295" };
  static const char *const odd_costs[] = { "0x20", ".", "4294967296", "00000000000000000007", " 5" };
  static const char *const odd_ends[] = { "\r\n", " \n", "\n\n" };

  for (int i = 0; i < n_fields; i++)
    g_string_append_printf (body, i > 0 ? " %s" : "%s",
                            one_in (random, oddness) ? PICK (random, odd_fields) : PICK (random, fields));
  for (int i = g_rand_int_range (random, 0, n_events + 1); i > 0; i--)
    g_string_append_printf (body, " %s",
                            one_in (random, oddness) ? PICK (random, odd_costs) : PICK (random, costs));
  g_string_append (body, one_in (random, oddness) ? PICK (random, odd_ends) : "\n");
}

static void
test_random_lines (void)
{
  static const char *const breaks[] = { "fn=f\n",      "fn=g\n",   "fn=h\n",
                                        "fi=a.h\n",    "fe=a.c\n", "cfn=g\ncalls=1 0 0\n",
                                        "jump=2 0 0\n" };
  static const char *const faults[] = { "+1 +1 12x\n", "+1 +1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1\n",
                                        "*x 1\n" };

  for (guint32 seed = 0; seed < 120; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      int n_fields = g_rand_int_range (random, 1, 3);
      int n_events = one_in (random, 4) ? g_rand_int_range (random, 14, 19) : g_rand_int_range (random, 1, 4);
      int oddness = one_in (random, 2) ? 20 : 2000;
      g_autoptr (GString) header =
          g_string_new (n_fields == 2 ? "positions: instr line\nevents:" : "events:");
      g_autoptr (GString) body = g_string_new ("\nfl=a.c\nfn=f\n");
      g_autofree char *description = NULL;
      gboolean has_fault = one_in (random, 5);

      for (int i = 0; i < n_events; i++)
        g_string_append_printf (header, " E%d", i);
      for (int i = 0; i < 400; i++)
        {
          g_string_append (body, one_in (random, oddness / 4) ? PICK (random, breaks) : "");
          write_cost_line (random, body, n_fields, n_events, oddness);
          if (one_in (random, 2000))
            g_string_append (body, n_fields == 2 ? "+1 +1 -5\n" : "+1 -5\n");
        }
      g_string_append (body, has_fault ? PICK (random, faults) : "");

      description = read_both_ways (header->str, body->str);
      g_assert_cmpint (g_str_has_prefix (description, "input, line "), ==, has_fault);
    }
}

/* Enough lines to cross the reader's windows, and for the function's records to be merged from some point. */
static void
test_long_function (void)
{
  g_autoptr (GString) body = g_string_new ("fn=f\n1 1\n");
  g_autofree char *description = NULL;

  for (int i = 0; i < 35000; i++)
    g_string_append (body, "+1 2\n-1 3\n");
  description = read_both_ways ("events: A\n", body->str);
  g_assert_true (g_str_has_suffix (description, "totals: 175001\n 175001"));
}

/* What runs add counts towards the limit. */
static void
test_overflow (void)
{
  g_autofree char *description =
      read_both_ways ("events: A\n", "fn=f\n1 1\n+1 4294967295\n+1 18446744069414584319\n+1 0\n+1 1\n");

  g_assert_true (g_str_has_prefix (description, "input, line 7: "));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/self-runs/random-lines", test_random_lines);
  g_test_add_func ("/self-runs/long-function", test_long_function);
  g_test_add_func ("/self-runs/overflow", test_overflow);
  return g_test_run ();
}
