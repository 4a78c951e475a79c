#include "formats/gv-siblings.h"

#include <glib/gstdio.h>

static const char *const names[] = {
  "callgrind.out.9",
  "callgrind.out.9.xz",
  "callgrind.out.12",
  "callgrind.out.12.1",
  "callgrind.out.12.2.gz",
  "callgrind.out.12.10",
  "callgrind.out.12.1-02",
  "callgrind.out.123",
  "callgrind.out.123.1",
  "callgrind.out.12.bak",
  "callgrind.out.7",
  "callgrind.out.7-01",
  "callgrind.out.7-02",
  "run-45",
  "run-45.1",
  "run-46",
};

static char *
find (const char *folder, const char *name, guint64 pid)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  g_autoptr (GPtrArray) files = gv_find_run_files (file, pid, NULL);
  GString *found = g_string_new (NULL);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *base = g_file_get_basename (g_ptr_array_index (files, i));

      g_string_append_printf (found, "%s%s", i > 0 ? " " : "", base);
    }
  return g_string_free (found, FALSE);
}

static void
test_siblings (void)
{
  static const struct
  {
    const char *name;
    guint64 pid;
    const char *expected;
  } examples[] = {
    { "callgrind.out.12.10", 12,
      "callgrind.out.12 callgrind.out.12.1 callgrind.out.12.1-02 callgrind.out.12.2.gz callgrind.out.12.10" },
    { "callgrind.out.123", 123, "callgrind.out.123 callgrind.out.123.1" },
    { "callgrind.out.7-02", 7, "callgrind.out.7-01 callgrind.out.7-02" },
    { "callgrind.out.9", 9, "callgrind.out.9" },
    { "run-45", 45, "run-45 run-45.1" },
    { "callgrind.out.123", 0, "callgrind.out.123" },
  };
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_ptr_array_add (paths, g_build_filename (folder, names[i], NULL));
      /* A run whose threads are kept apart leaves its own name empty. */
      g_assert_true (g_file_set_contents_full (paths->pdata[i],
                                               g_str_equal (names[i], "callgrind.out.7") ? "" : "x", -1,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    }

  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *found = find (folder, examples[i].name, examples[i].pid);

      g_assert_cmpstr (found, ==, examples[i].expected);
    }

  for (guint i = 0; i < paths->len; i++)
    g_remove (paths->pdata[i]);
  g_rmdir (folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/siblings/by-name", test_siblings);
  return g_test_run ();
}
