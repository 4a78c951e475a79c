/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Replays inputs that once met a fault, and checks that the fuzzers' seeds reach the analyses. */

#include "exercise.h"

static gboolean
exercise_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *bytes = NULL;
  gsize length;

  g_file_get_contents (path, &bytes, &length, &error);
  g_assert_no_error (error);
  return exercise (bytes, length, NULL);
}

static void
test_find (gconstpointer path)
{
  exercise_file (path);
}

static void
test_seeds (void)
{
  g_assert_true (exercise_file (g_test_get_filename (G_TEST_DIST, "data", "shop", "dhat.out.before", NULL)));
  g_assert_true (
      exercise_file (g_test_get_filename (G_TEST_DIST, "data", "shop", "massif.out.before", NULL)));
  g_assert_true (
      exercise_file (g_test_get_filename (G_TEST_DIST, "data", "shop", "callgrind.out.before", NULL)));
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = NULL;
  g_autoptr (GDir) finds = NULL;

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fuzz/seeds", test_seeds);

  folder = g_test_build_filename (G_TEST_DIST, "fuzz", "finds", NULL);
  finds = g_dir_open (folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name (finds)) != NULL;)
    {
      g_autofree char *test = g_strconcat ("/fuzz/finds/", name, NULL);

      g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), test_find, g_free);
    }
  return g_test_run ();
}
