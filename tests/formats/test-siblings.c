/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/gv-load.h"

#include <glib/gstdio.h>
#include <utime.h>

#define EXIT "Program termination"
#define REQUEST "Client Request: before Program termination"
#define INTERVAL "--dump-every-bb=10"

/* A file without a process ID is empty. */
typedef struct
{
  const char *name;
  int pid, part, thread, first_block, end_block;
  const char *trigger;
  const char *body;
} Dump;

typedef struct
{
  const char *title;
  Dump dumps[8];
  const char *given;
  const char *taken;
  const char *gap;
} Example;

#define CREATES(count) "cfn=pthread_create@@GLIBC_2.34\ncalls=" #count " 1\n1 0\n"
#define STARTS "cfn=start_thread\ncalls=1 1\n1 0\n"

static const Example examples[] = {
  { "parts",
    { { "out.12", 12, 3, 0, 20, 30, EXIT },
      { "out.12.1", 12, 1, 0, 0, 10, REQUEST },
      { "out.12.2", 12, 2, 0, 10, 20, REQUEST },
      { "out.12.2.gz", 12, 2, 0, 10, 20, REQUEST },
      { "out.123.1", 123, 1, 0, 0, 10, REQUEST },
      { "out.12.bak", 12, 3, 0, 20, 30, EXIT } },
    "out.12.2",
    "out.12.1 out.12.2 out.12" },
  { "name-ends-like-its-part",
    { { "v.2", 7, 2, 0, 10, 20, EXIT },
      { "v.2.1", 7, 1, 0, 0, 10, REQUEST },
      { "v.1", 7, 1, 0, 0, 10, REQUEST } },
    "v.2",
    "v.2.1 v.2" },
  { "threads-by-the-empty-file",
    { { "run-45" },
      { "run-45-01", 7, 2, 1, 10, 20, EXIT },
      { "run-45-02", 7, 2, 2, 10, 20, EXIT },
      { "run-45.1-02", 7, 1, 2, 0, 10, REQUEST } },
    "run-45",
    "run-45.1-02 run-45-01 run-45-02" },
  { "several-given",
    { { "o", 7, 3, 0, 20, 30, EXIT },
      { "o.1", 7, 1, 0, 0, 10, REQUEST },
      { "o.2", 7, 2, 0, 10, 20, REQUEST } },
    "o o.1",
    "o.1 o.2 o" },
  { "stale-part-of-another-process",
    { { "o", 8, 2, 0, 10, 20, EXIT }, { "o.1", 7, 1, 0, 0, 10, REQUEST } },
    "o",
    "o",
    "Part 1 is missing." },
  { "stale-parts-of-a-longer-run",
    { { "o", 7, 2, 0, 10, 15, EXIT },
      { "o.1", 7, 1, 0, 0, 10, INTERVAL },
      { "o.2", 7, 2, 0, 10, 20, INTERVAL },
      { "o.3", 7, 3, 0, 20, 30, INTERVAL } },
    "o.1",
    "o.1 o" },
  { "stale-thread",
    { { "o" }, { "o-01", 7, 1, 1, 0, 10, EXIT }, { "o-02", 7, 1, 2, 0, 11, EXIT } },
    "o-01",
    "o-01" },
  { "stale-threads-beside-a-plain-run",
    { { "o", 7, 1, 0, 0, 10, EXIT }, { "o-01", 7, 1, 1, 0, 10, EXIT } },
    "o",
    "o" },
  { "parts-of-two-runs",
    { { "a", 7, 1, 0, 0, 9, REQUEST }, { "b", 7, 2, 0, 10, 20, EXIT } },
    "a b",
    "a b",
    "Its parts do not fit*" },
  { "middle-parts-lost",
    { { "o", 7, 4, 0, 30, 40, EXIT }, { "o.1", 7, 1, 0, 0, 10, REQUEST } },
    "o",
    "o.1 o",
    "Parts 2 to 3 are missing." },
  { "killed", { { "o" }, { "o.1", 7, 1, 0, 0, 10, REQUEST } }, "o", "o.1", "The last part*" },
  { "middle-thread-lost",
    { { "o-01", 7, 1, 1, 0, 10, EXIT }, { "o-03", 7, 1, 3, 0, 10, EXIT } },
    "o-01",
    "o-01 o-03",
    "Thread 2 is missing." },
  { "thread-lost-in-the-last-part",
    { { "o" }, { "o-01", 7, 2, 1, 10, 20, EXIT }, { "o.1-02", 7, 1, 2, 0, 10, REQUEST } },
    "o",
    "o.1-02 o-01",
    "Thread 2 is missing." },
  { "thread-lost-in-an-interval",
    { { "o-01", 7, 2, 1, 10, 20, EXIT },
      { "o-02", 7, 2, 2, 10, 20, EXIT },
      { "o.1-02", 7, 1, 2, 0, 10, INTERVAL } },
    "o-01",
    "o.1-02 o-01 o-02",
    "Thread 1 is missing." },
  { "last-thread-lost",
    { { "o" }, { "o-01", 7, 1, 1, 0, 10, EXIT, CREATES (2) }, { "o-02", 7, 1, 2, 0, 10, EXIT, STARTS } },
    "o",
    "o-01 o-02",
    "The program created more threads*" },
  { "every-thread-started",
    { { "o-01", 7, 1, 1, 0, 10, EXIT, CREATES (1) }, { "o-02", 7, 1, 2, 0, 10, EXIT, STARTS } },
    "o-02",
    "o-01 o-02" },
  { "first-thread-picked-out", { { "main", 7, 1, 1, 0, 10, EXIT } }, "main", "main", "Only thread 1*" },
};

static char *
write_dump (const char *folder, const Dump *dump)
{
  char *path = g_build_filename (folder, dump->name, NULL);
  g_autofree char *thread = dump->thread > 0 ? g_strdup_printf ("thread: %d\n", dump->thread) : g_strdup ("");
  g_autofree char *text = g_strdup_printf (
      "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npid: %d\ncmd: a\npart: %d\n%s"
      "desc: Timerange: Basic block %d - %d\ndesc: Trigger: %s\nevents: Ir\nfn=f\n1 5\n%stotals: 5\n",
      dump->pid, dump->part, thread, dump->first_block, dump->end_block, dump->pid > 0 ? dump->trigger : "",
      dump->body != NULL ? dump->body : "");

  g_assert_true (
      g_file_set_contents_full (path, dump->pid > 0 ? text : "", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_cmpint (g_utime (path, &(struct utimbuf){ 1000, 1000 }), ==, 0);
  return path;
}

static void
remove_path (gpointer path)
{
  g_assert_cmpint (g_remove (path), ==, 0);
  g_free (path);
}

static void
test_example (gconstpointer data)
{
  const Example *example = data;
  char *folder = g_dir_make_tmp (NULL, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (remove_path);
  g_autoptr (GPtrArray) given = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (GStrv) names = g_strsplit (example->given, " ", -1);
  g_autoptr (GString) found = g_string_new (NULL);
  g_autoptr (GvProfile) profile = NULL;
  g_autoptr (GPtrArray) taken = NULL;
  g_autoptr (GError) error = NULL;
  const char *gap;
  GvCost total;

  for (const Dump *dump = example->dumps; dump->name != NULL; dump++)
    g_ptr_array_add (paths, write_dump (folder, dump));
  for (guint i = 0; names[i] != NULL; i++)
    g_ptr_array_add (given, g_file_new_build_filename (folder, names[i], NULL));

  profile = gv_load_whole_run ((GFile *const *) given->pdata, given->len, &taken, NULL, NULL, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < taken->len; i++)
    {
      g_autofree char *name = g_file_get_basename (taken->pdata[i]);

      g_string_append_printf (found, "%s%s", i > 0 ? " " : "", name);
    }
  g_assert_cmpstr (found->str, ==, example->taken);
  gv_profile_sum_costs (profile, GV_NONE, NULL, &total);
  g_assert_cmpuint (total, ==, 5 * (GvCost) taken->len);

  gap = gv_profile_get_string (profile, profile->calls.gap);
  if (!g_pattern_match_simple (example->gap != NULL ? example->gap : "", gap))
    g_test_fail_printf ("The gap is “%s”.", gap);
  g_assert_cmpuint (profile->warnings->len, ==, example->gap != NULL);

  g_ptr_array_unref (paths);
  remove_path (folder);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *path = g_strconcat ("/siblings/", examples[i].title, NULL);

      g_test_add_data_func (path, &examples[i], test_example);
    }
  return g_test_run ();
}
