/* SPDX-License-Identifier: GPL-3.0-or-later */

/* These tests run the installed Valgrind on subject.c. */

#include "record/gv-recording.h"

#include <glib/gstdio.h>

typedef struct
{
  char *folder;
  const char *subject;
  GvRecording *recording;
  gboolean finished;
  GError *error;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  /* Valgrind gives % a meaning in file names. */
  fixture->folder = g_dir_make_tmp ("100%p sure XXXXXX", NULL);
  fixture->subject = g_test_get_filename (G_TEST_BUILT, "record", "subject", NULL);
  g_assert_nonnull (fixture->folder);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GDir) entries = g_dir_open (fixture->folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (entries)) != NULL)
    {
      g_autofree char *path = g_build_filename (fixture->folder, name, NULL);

      g_assert_no_errno (g_unlink (path));
    }
  g_assert_no_errno (g_rmdir (fixture->folder));

  g_free (fixture->folder);
  g_clear_object (&fixture->recording);
  g_clear_error (&fixture->error);
}

static void
finished (GvRecording *recording, const GError *error, Fixture *fixture)
{
  fixture->finished = TRUE;
  fixture->error = error != NULL ? g_error_copy (error) : NULL;
}

static void
start (Fixture *fixture, GvGoal goal, const char *arguments)
{
  g_clear_object (&fixture->recording);
  fixture->recording = gv_recording_new (goal, fixture->subject, arguments, fixture->folder);
  g_signal_connect (fixture->recording, "finished", G_CALLBACK (finished), fixture);
  gv_recording_start (fixture->recording, &fixture->error);
  g_assert_no_error (fixture->error);
}

static void
wait_until_finished (Fixture *fixture)
{
  fixture->finished = FALSE;
  while (!fixture->finished)
    g_main_context_iteration (NULL, TRUE);

  g_assert_false (gv_recording_is_running (fixture->recording));
}

static void
wait_until_ready (Fixture *fixture)
{
  for (;;)
    {
      g_autofree char *output = gv_recording_dup_output (fixture->recording);

      if (g_str_equal (output, "ready\n"))
        return;

      g_assert_true (gv_recording_is_running (fixture->recording));
      g_main_context_iteration (NULL, TRUE);
    }
}

static void
record (Fixture *fixture, GvGoal goal, const char *arguments)
{
  start (fixture, goal, arguments);
  wait_until_finished (fixture);
}

static gboolean
profile_matches (Fixture *fixture, const char *pattern)
{
  GFile *profile = gv_recording_get_profile (fixture->recording);
  g_autofree char *text = NULL;

  g_assert_nonnull (profile);
  g_assert_true (g_file_load_contents (profile, NULL, &text, NULL, NULL, NULL));
  return g_regex_match_simple (pattern, text, 0, 0);
}

static guint
count_files (Fixture *fixture)
{
  g_autoptr (GDir) entries = g_dir_open (fixture->folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (entries) != NULL)
    count++;
  return count;
}

static void
test_allocations (Fixture *fixture, gconstpointer data)
{
  record (fixture, GV_GOAL_ALLOCATIONS, "");

  g_assert_no_error (fixture->error);
  g_assert_true (profile_matches (fixture, "^{\"dhatFileVersion\""));
  /* The stack reaches main, 60 calls down, and names its folder. */
  g_assert_true (profile_matches (fixture, "main \\(.*/tests/record/subject\\.c:\\d+\\)"));
}

static void
test_heap_growth (Fixture *fixture, gconstpointer data)
{
  record (fixture, GV_GOAL_HEAP_GROWTH, "");

  g_assert_no_error (fixture->error);
  g_assert_true (profile_matches (fixture, "main \\(.*/tests/record/subject\\.c:\\d+\\)"));
  g_assert_false (profile_matches (fixture, "heap_tree=empty"));
}

static void
test_time (Fixture *fixture, gconstpointer data)
{
  record (fixture, GV_GOAL_TIME, "");

  g_assert_no_error (fixture->error);
  g_assert_true (profile_matches (fixture, "\npositions: instr line\n"));
  g_assert_true (profile_matches (fixture, "\njcnd="));
}

static void
test_each_run_has_its_own_name (Fixture *fixture, gconstpointer data)
{
  g_autofree char *earlier = g_build_filename (fixture->folder, "dhat.out.subject-7.1234", NULL);
  g_autofree char *eighth = g_build_filename (fixture->folder, "dhat.out.subject-8.", NULL);
  g_autofree char *ninth = g_build_filename (fixture->folder, "dhat.out.subject-9.", NULL);

  g_assert_true (g_file_set_contents (earlier, "earlier", -1, NULL));
  record (fixture, GV_GOAL_ALLOCATIONS, "");
  g_assert_true (g_str_has_prefix (g_file_peek_path (gv_recording_get_profile (fixture->recording)), eighth));

  g_assert_true (gv_recording_start (fixture->recording, NULL));
  g_assert_null (gv_recording_get_profile (fixture->recording));
  wait_until_finished (fixture);
  g_assert_true (g_str_has_prefix (g_file_peek_path (gv_recording_get_profile (fixture->recording)), ninth));
  g_assert_cmpuint (count_files (fixture), ==, 3);
}

static void
test_odd_program_name_in_folder (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GFile) link = g_file_new_build_filename (fixture->folder, "-a%q b", NULL);

  g_assert_true (g_file_make_symbolic_link (link, fixture->subject, NULL, NULL));
  fixture->subject = "-a%q b";
  record (fixture, GV_GOAL_ALLOCATIONS, "");

  g_assert_no_error (fixture->error);
  g_assert_true (profile_matches (fixture, "allocate_deeply"));
}

static void
test_program_changes_folder (Fixture *fixture, gconstpointer data)
{
  for (GvGoal goal = GV_GOAL_ALLOCATIONS; goal <= GV_GOAL_TIME; goal++)
    {
      record (fixture, goal, "wander");
      g_assert_no_error (fixture->error);
    }

  g_assert_cmpuint (count_files (fixture), ==, 3);
}

static void
test_fork (Fixture *fixture, gconstpointer data)
{
  record (fixture, GV_GOAL_ALLOCATIONS, "fork");

  g_assert_no_error (fixture->error);
  g_assert_cmpuint (count_files (fixture), ==, 2);
  g_assert_false (profile_matches (fixture, "only_in_child"));
}

static void
test_child_outlives_program (Fixture *fixture, gconstpointer data)
{
  record (fixture, GV_GOAL_ALLOCATIONS, "linger");

  g_assert_no_error (fixture->error);
}

static void
test_arguments (Fixture *fixture, gconstpointer data)
{
  g_autofree char *command = NULL;
  g_autofree char *output = NULL;

  record (fixture, GV_GOAL_ALLOCATIONS, "echo 'a b' $HOME * '' \033[1mbold\a");
  command = gv_recording_dup_command (fixture->recording);
  output = gv_recording_dup_output (fixture->recording);

  g_assert_cmpstr (output, ==, "[a b][$HOME][*][][bold]");
  g_assert_true (g_str_has_prefix (command, "valgrind --quiet --tool=dhat "));
  g_assert_nonnull (strstr (command, " echo 'a b' '$HOME' '*' '' "));
}

static void
test_output_is_bounded (Fixture *fixture, gconstpointer data)
{
  g_autofree char *output = NULL;

  record (fixture, GV_GOAL_ALLOCATIONS, "flood");
  output = gv_recording_dup_output (fixture->recording);

  g_assert_cmpuint (strlen (output), ==, GV_RECORDING_OUTPUT_LIMIT);
  g_assert_true (g_str_has_suffix (output, "\nline 20000\n"));
}

static void
test_failure (Fixture *fixture, gconstpointer data)
{
  record (fixture, GV_GOAL_ALLOCATIONS, "fail");

  g_assert_error (fixture->error, GV_RECORD_ERROR, GV_RECORD_ERROR_PROGRAM_FAILED);
  g_assert_nonnull (strstr (fixture->error->message, "exit status 3"));
  g_assert_true (profile_matches (fixture, "allocate_deeply"));
}

static void
test_crash (Fixture *fixture, gconstpointer data)
{
  record (fixture, GV_GOAL_ALLOCATIONS, "crash");

  g_assert_error (fixture->error, GV_RECORD_ERROR, GV_RECORD_ERROR_PROGRAM_FAILED);
  g_assert_nonnull (strstr (fixture->error->message, "signal 6"));
  g_assert_true (profile_matches (fixture, "allocate_deeply"));
}

static void
test_no_profile (Fixture *fixture, gconstpointer data)
{
  record (fixture, GV_GOAL_TIME, "exec");

  g_assert_error (fixture->error, GV_RECORD_ERROR, GV_RECORD_ERROR_NO_PROFILE);
  g_assert_null (gv_recording_get_profile (fixture->recording));
  g_assert_cmpuint (count_files (fixture), ==, 0);
}

static void
test_stop (Fixture *fixture, gconstpointer data)
{
  for (GvGoal goal = GV_GOAL_ALLOCATIONS; goal <= GV_GOAL_TIME; goal++)
    {
      start (fixture, goal, "wait");
      wait_until_ready (fixture);
      gv_recording_stop (fixture->recording);
      wait_until_finished (fixture);

      g_assert_no_error (fixture->error);
      g_assert_true (profile_matches (fixture, "allocate_deeply"));
    }
}

static void
test_second_stop_kills (Fixture *fixture, gconstpointer data)
{
  start (fixture, GV_GOAL_ALLOCATIONS, "stubborn");
  wait_until_ready (fixture);
  gv_recording_stop (fixture->recording);
  gv_recording_stop (fixture->recording);
  wait_until_finished (fixture);

  g_assert_error (fixture->error, GV_RECORD_ERROR, GV_RECORD_ERROR_NO_PROFILE);
}

static void
assert_refused (const char *program, const char *arguments, const char *folder, int code, const char *words)
{
  g_autoptr (GvRecording) recording = gv_recording_new (GV_GOAL_TIME, program, arguments, folder);
  g_autoptr (GError) error = NULL;

  g_assert_false (gv_recording_start (recording, &error));
  g_assert_error (error, GV_RECORD_ERROR, code);
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_bad_choices (Fixture *fixture, gconstpointer data)
{
  const char *source = g_test_get_filename (G_TEST_DIST, "record", "subject.c", NULL);

  assert_refused ("", "", fixture->folder, GV_RECORD_ERROR_BAD_PROGRAM, "Choose a program");
  assert_refused ("./true", "", fixture->folder, GV_RECORD_ERROR_BAD_PROGRAM, "no program “./true”");
  assert_refused (source, "", fixture->folder, GV_RECORD_ERROR_BAD_PROGRAM, "not a program");
  assert_refused (fixture->folder, "", fixture->folder, GV_RECORD_ERROR_BAD_PROGRAM, "not a program");
  assert_refused ("true", "'open", fixture->folder, GV_RECORD_ERROR_BAD_ARGUMENTS, "quote");
  assert_refused ("true", "", "~/no/such/folder", GV_RECORD_ERROR_BAD_FOLDER, "/no/such/folder”");
}

static void
test_no_valgrind (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_strdup (g_getenv ("PATH"));

  g_setenv ("PATH", fixture->folder, TRUE);
  assert_refused (fixture->subject, "", fixture->folder, GV_RECORD_ERROR_NO_VALGRIND, "Install");
  g_setenv ("PATH", path, TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(name, function) g_test_add ("/recording/" name, Fixture, NULL, set_up, function, tear_down)
  ADD ("no-valgrind", test_no_valgrind);
  ADD ("bad-choices", test_bad_choices);
  ADD ("allocations", test_allocations);
  ADD ("heap-growth", test_heap_growth);
  ADD ("time", test_time);
  ADD ("each-run-has-its-own-name", test_each_run_has_its_own_name);
  ADD ("odd-program-name-in-folder", test_odd_program_name_in_folder);
  ADD ("program-changes-folder", test_program_changes_folder);
  ADD ("fork", test_fork);
  ADD ("child-outlives-program", test_child_outlives_program);
  ADD ("arguments", test_arguments);
  ADD ("output-is-bounded", test_output_is_bounded);
  ADD ("failure", test_failure);
  ADD ("crash", test_crash);
  ADD ("no-profile", test_no_profile);
  ADD ("stop", test_stop);
  ADD ("second-stop-kills", test_second_stop_kills);

  return g_test_run ();
}
