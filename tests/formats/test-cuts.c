/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Cuts files at every byte. What is left may pass for whole only where a whole file could end so. */

#include "support.h"

typedef struct
{
  const char *fixture;
  const char
      *whole_ending; /* a pattern for what is left, “|”, and what was cut off; NULL if no cut can hide */
  gsize length;      /* to try, if not all */
} Case;

#define AFTER_COST_LINE "(\\n[-+*0-9].*\\n+|\\A([a-z]+:.*\\n+)+)\\|"
#define BETWEEN_SNAPSHOTS "\\|\\n?#-+\\nsnapshot="

static const Case cases[] = {
  { "dhat/dhat.out.odd-cmd" },
  { "dhat/dhat-ad-hoc.json" },
  { "dhat/dhat.out.no-frames" },
  { "dhat/dhat.out.two-callers" },
  { "massif/massif.out.multiline-cmd", BETWEEN_SNAPSHOTS },
  { "massif/massif.out.bytes", BETWEEN_SNAPSHOTS, 2000 },
  { "massif/vgdb-detailed.out" },
  { "massif/heaptrack.massif", NULL, 600 },
  { "callgrind/callgrind.out.recs1" },
  { "callgrind/callgrind.out.instr-off" },
  { "callgrind/callgrind.out.combined", "\\ntotals: \\d+\\n*\\|\\n*part:" },
  { "cachegrind/cachegrind.out.diff-3.19", "\\nsummary: .*\\|[ 0]+\\n" },
  { "callgrind/cachegrind.out.xdebug3-append", "\\nsummary: \\d+ \\d+\\n*\\|" },
  /* The last call of {main} is within the rounding of its summary, and shutdown functions follow it. */
  { "callgrind/cachegrind.out.xdebug2-derived", "\\n6 1077(\\n(?s:.*)\\n\\d+ \\d+)?\\n+\\|" },
  { "callgrind/callgrind.out.yappi", "(\\n[0-9]+ [0-9]+\\n?\\|(?s:(?!.*\\nfl=))|events: Ticks\\n+\\|)" },
  { "callgrind/callgrind.out.ruby-prof", AFTER_COST_LINE },
  { "callgrind/callgrind.out.remake", AFTER_COST_LINE },
  { "callgrind/pyprof2calltree.callgrind", AFTER_COST_LINE },
  { "callgrind/pprof.callgrind", AFTER_COST_LINE },
  { "callgrind/gperftools.callgrind", AFTER_COST_LINE },
};

static gboolean
could_be_whole (const Case *test, const char *text, gsize length)
{
  g_autofree char *marked = g_strdup_printf ("%.*s|%s", (int) length, text, text + length);

  return test->whole_ending != NULL &&
         g_regex_match_simple (test->whole_ending, marked, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
}

static void
test_cuts (gconstpointer data)
{
  const Case *test = data;
  g_autoptr (GBytes) bytes = read_fixture (test->fixture);
  const char *text = g_bytes_get_data (bytes, NULL);
  g_autoptr (GvProfile) whole = load_text (text);
  g_autofree char *whole_figures = describe (whole);
  gsize end = test->length > 0 ? test->length : g_bytes_get_size (bytes);
  gboolean has_loaded = FALSE;

  for (gsize length = 0; length < end; length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GvProfile) profile = try_load (text, length, &error);
      g_autofree char *figures = NULL;

      /* Once there is something to save, no later cut may lose it. */
      if (profile == NULL && has_loaded)
        g_test_fail_printf ("The first %zu bytes are refused: %s", length, error->message);
      has_loaded |= profile != NULL;

      if (profile == NULL || !profile->is_complete)
        continue;
      figures = describe (profile);
      if (!g_str_equal (figures, whole_figures) && !could_be_whole (test, text, length))
        g_test_fail_printf ("The first %zu bytes pass for a whole file", length);
    }
  g_assert_true (has_loaded);
}

/* Its snapshots are figures, of which there are two or six. */
static void
test_execution_tree (void)
{
  g_autoptr (GBytes) bytes = read_fixture ("massif/xtmemory.ms");
  const char *text = g_bytes_get_data (bytes, NULL);

  for (int n_kept = 1; n_kept < 6; n_kept++)
    {
      g_autofree char *next = g_strdup_printf ("#-----------\nsnapshot=%d\n", n_kept);
      g_autoptr (GvProfile) profile = try_load (text, strstr (text, next) - text, NULL);

      g_assert_cmpint (profile->is_complete, ==, n_kept == 2);
    }
}

static void
test_cut_tree_is_flagged (void)
{
  g_autoptr (GBytes) bytes = read_fixture ("massif/vgdb-detailed.out");
  const char *text = g_bytes_get_data (bytes, NULL);
  g_autoptr (GvProfile) profile = try_load (text, strstr (text, "\n n") + 1 - text, NULL);

  g_assert_true (profile->timeline.snapshots.data[0].is_cut);
  g_assert_cmpuint (profile->timeline.snapshots.data[0].heap, ==, 100500);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/cuts/", cases[i].fixture, NULL);

      g_test_add_data_func (path, &cases[i], test_cuts);
    }
  g_test_add_func ("/cuts/execution-tree", test_execution_tree);
  g_test_add_func ("/cuts/tree-is-flagged", test_cut_tree_is_flagged);
  return g_test_run ();
}
