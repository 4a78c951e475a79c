/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each line of known-code.tsv is a kind, where the example comes from, and a text. Those from “other” code
 * must not match. */

#include "core/names/gv-known-code.h"

static const char *const kinds[GV_N_KNOWN_KINDS] = {
  [GV_KNOWN_RUNTIME_OBJECT] = "runtime-object",
  [GV_KNOWN_INSTALLED_OBJECT] = "installed-object",
  [GV_KNOWN_RUNTIME_FILE] = "runtime-file",
  [GV_KNOWN_LIBRARY_FILE] = "library-file",
  [GV_KNOWN_COMMON_FILE_NAME] = "common-file-name",
  [GV_KNOWN_MEMORY_FILE_NAME] = "memory-file-name",
  [GV_KNOWN_RUNTIME_NAME] = "runtime-name",
  [GV_KNOWN_RUST_RUNTIME_NAME] = "rust-runtime-name",
  [GV_KNOWN_ALLOCATOR_NAME] = "allocator-name",
  [GV_KNOWN_C_LIBRARY_NAME] = "c-library-name",
  [GV_KNOWN_LOADER_NAME] = "loader-name",
  [GV_KNOWN_CALLS_BACK] = "calls-back",
  [GV_KNOWN_START_OF_STACK] = "start-of-stack",
  [GV_KNOWN_LIBRARY_PREFIX] = "library-prefix",
  [GV_KNOWN_WRAPPER_NAME] = "wrapper-name",
  [GV_KNOWN_LIKELY_WRAPPER_NAME] = "likely-wrapper-name",
  [GV_KNOWN_ZEROING_NAME] = "zeroing-name",
  [GV_KNOWN_ARENA_NAME] = "arena-name",
  [GV_KNOWN_SHELL_NAME] = "shell-name",
  [GV_KNOWN_ARRAY_CODE] = "array-code",
  [GV_KNOWN_LIBRARY_NAMESPACE] = "library-namespace",
  [GV_KNOWN_LIBRARY_CRATE] = "library-crate",
};

/* The texts of @kind that should match, or those that should not. */
static GStrv
read_examples (GvKnownKind kind, gboolean should_match)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  g_autofree char *contents = NULL;
  g_auto (GStrv) lines = NULL;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "data", "known-code.tsv", NULL),
                                      &contents, NULL, NULL));
  lines = g_strsplit (g_strchomp (contents), "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_auto (GStrv) fields = g_strsplit (lines[i], "\t", 3);

      if (g_str_equal (fields[0], kinds[kind]) && g_str_equal (fields[1], "other") != should_match)
        g_strv_builder_add (texts, fields[2]);
    }
  return g_strv_builder_end (texts);
}

static void
test_examples (void)
{
  for (GvKnownKind kind = 0; kind < GV_N_KNOWN_KINDS; kind++)
    for (gboolean should_match = FALSE; should_match <= TRUE; should_match++)
      {
        g_auto (GStrv) texts = read_examples (kind, should_match);

        g_assert_nonnull (texts[0]);
        for (guint i = 0; texts[i] != NULL; i++)
          if (gv_is_known (kind, texts[i]) != should_match)
            g_test_fail_printf ("%s: %s", kinds[kind], texts[i]);
      }
}

static void
test_every_pattern_has_an_example (void)
{
  gsize n_patterns;
  const GvKnownPattern *patterns = gv_list_known_patterns (&n_patterns);

  for (gsize i = 0; i < n_patterns; i++)
    {
      g_auto (GStrv) texts = read_examples (patterns[i].kind, TRUE);
      g_autoptr (GRegex) regex = g_regex_new (patterns[i].regex, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
      gboolean has_example = FALSE;

      g_assert_cmpint (g_regex_get_max_backref (regex), ==, 0);
      for (guint j = 0; texts[j] != NULL; j++)
        has_example |= g_regex_match (regex, texts[j], G_REGEX_MATCH_DEFAULT, NULL);
      if (!has_example)
        g_test_fail_printf ("No example for %s", patterns[i].regex);
    }
}

static void
test_c_library (void)
{
  g_assert_true (gv_is_exported_by_c_library ("hcreate_r"));
  g_assert_true (gv_is_exported_by_c_library ("pow"));
  g_assert_false (gv_is_exported_by_c_library ("main"));

  /* The window links more libraries than the command line, and must get the same answers. */
  g_assert_false (gv_is_exported_by_c_library ("g_malloc"));
}

static void
test_signatures (void)
{
  g_assert_true (gv_is_cxx_signature ("core::f<void (int)>(long) const"));
  g_assert_false (gv_is_cxx_signature ("map_or_else<&str, fn(&str) -> alloc::string::String>"));
  g_assert_true (gv_is_runtime_name ("tcmalloc::Span::Delete()", "tcmalloc::Span::Delete"));
  g_assert_false (gv_is_runtime_name ("zalloc(int)", "zalloc"));
}

static void
test_words (void)
{
  g_assert_true (gv_text_has_word ("proc-macro2-1.0.47/src/lib.rs", "proc_macro2"));
  g_assert_true (gv_text_has_word ("qt5/QtCore/qlist.h", "QList"));
  g_assert_false (gv_text_has_word ("synth/src/lib.rs", "syn"));
  g_assert_false (gv_text_has_word ("a/b", ""));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/known-code/examples", test_examples);
  g_test_add_func ("/known-code/every-pattern-has-an-example", test_every_pattern_has_an_example);
  g_test_add_func ("/known-code/c-library", test_c_library);
  g_test_add_func ("/known-code/words", test_words);
  g_test_add_func ("/known-code/signatures", test_signatures);
  return g_test_run ();
}
