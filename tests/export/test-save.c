/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "export/gv-save.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static gboolean
save (const char *path, const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GPtrArray) profiles = g_ptr_array_new ();

  return gv_save (path, bytes, profiles, error);
}

static void
test_keeps_links_and_permissions (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *file = g_build_filename (folder, "file", NULL);
  g_autofree char *alias = g_build_filename (folder, "alias", NULL);
  g_autofree char *contents = NULL;
  GStatBuf status;

  g_assert_true (save (file, "first", NULL));
  umask (022);
  g_assert_no_errno (g_chmod (file, 0664));
  g_assert_no_errno (symlink (file, alias));
  g_assert_true (save (alias, "second", NULL));

  g_assert_true (g_file_get_contents (file, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "second");
  g_assert_no_errno (g_stat (file, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0664);

  g_assert_no_errno (g_chmod (file, 0600));
  g_assert_true (save (file, "third", NULL));
  g_assert_no_errno (g_stat (file, &status));
  g_assert_cmpuint (status.st_mode & 0777, ==, 0600);

  g_assert_no_errno (g_remove (alias));
  g_assert_no_errno (g_remove (file));
  g_assert_no_errno (g_rmdir (folder));
}

/* Like /dev/stdout within a pipeline. */
static void
test_writes_through_a_link_to_a_pipe (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *alias = g_build_filename (folder, "alias", NULL);
  g_autofree char *target = NULL;
  char received[16] = { 0 };
  int ends[2];

  g_assert_no_errno (pipe (ends));
  target = g_strdup_printf ("/proc/self/fd/%d", ends[1]);
  g_assert_no_errno (symlink (target, alias));
  g_assert_true (save (alias, "piped", NULL));
  g_assert_no_errno (close (ends[1]));

  g_assert_no_errno ((int) read (ends[0], received, sizeof received - 1));
  g_assert_cmpstr (received, ==, "piped");
  g_assert_true (g_file_test (alias, G_FILE_TEST_IS_SYMLINK));

  g_assert_no_errno (close (ends[0]));
  g_assert_no_errno (g_remove (alias));
  g_assert_no_errno (g_rmdir (folder));
}

/* Like /dev/stdout with “>>log”, through a link of the test's own. */
static void
test_appends_to_an_open_file (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *file = g_build_filename (folder, "log", NULL);
  g_autofree char *alias = g_build_filename (folder, "alias", NULL);
  g_autofree char *target = NULL;
  g_autofree char *contents = NULL;
  int descriptor;

  g_assert_true (save (file, "before ", NULL));
  g_assert_no_errno (descriptor = g_open (file, O_WRONLY | O_APPEND, 0));
  target = g_strdup_printf ("/proc/self/fd/%d", descriptor);
  g_assert_no_errno (symlink (target, alias));

  g_assert_true (save (alias, "one ", NULL));
  g_assert_true (save (target, "two ", NULL));
  g_assert_no_errno ((int) write (descriptor, "after", 5));
  g_assert_true (g_file_get_contents (file, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "before one two after");

  g_assert_no_errno (close (descriptor));
  g_assert_no_errno (g_remove (alias));
  g_assert_no_errno (g_remove (file));
  g_assert_no_errno (g_rmdir (folder));
}

static void
test_names_the_cause (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (save ("absent-folder/out.csv", "text", &error));
  g_assert_cmpstr (error->message, ==, "Could not write absent-folder/out.csv: No such file or directory");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/save/keeps-links-and-permissions", test_keeps_links_and_permissions);
  g_test_add_func ("/save/link-to-a-pipe", test_writes_through_a_link_to_a_pipe);
  g_test_add_func ("/save/open-file", test_appends_to_an_open_file);
  g_test_add_func ("/save/names-the-cause", test_names_the_cause);
  return g_test_run ();
}
