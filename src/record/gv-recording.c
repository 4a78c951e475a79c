/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "record/gv-recording.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#define PIPE_CAPACITY (64 * 1024)

struct _GvRecording
{
  GObject parent_instance;

  GvGoal goal;
  char *program;
  char *arguments;
  char *folder;

  /* The latest run */
  GvValgrindCommand *command;
  GString *output;
  GFile *profile;
  guint stop_requests;

  /* Only while it runs */
  GSubprocess *process;
  GPid pid;
  GSource *output_source;
};

enum
{
  OUTPUT,
  FINISHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GvRecording, gv_recording, G_TYPE_OBJECT)

static gboolean
read_output (GObject *pipe, gpointer user_data)
{
  GvRecording *self = user_data;
  g_autoptr (GError) error = NULL;
  char chunk[PIPE_CAPACITY];
  gssize length = g_pollable_input_stream_read_nonblocking (G_POLLABLE_INPUT_STREAM (pipe), chunk,
                                                            sizeof chunk, NULL, &error);

  if (length <= 0)
    return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);

  g_string_append_len (self->output, chunk, length);
  if (self->output->len > GV_RECORDING_OUTPUT_LIMIT)
    g_string_erase (self->output, 0, self->output->len - GV_RECORDING_OUTPUT_LIMIT);

  g_signal_emit (self, signals[OUTPUT], 0);
  return G_SOURCE_CONTINUE;
}

/* Forked processes write profiles of their own; the one to open is that of the process we started. */
static GFile *
find_profile (GvRecording *self)
{
  g_autofree char *name = g_strdup_printf ("%s%d", self->command->profile_prefix, self->pid);
  g_autoptr (GFile) file = g_file_get_child (self->command->folder, name);
  GStatBuf status;

  if (g_stat (g_file_peek_path (file), &status) != 0)
    return NULL;
  if (status.st_size > 0)
    return g_steal_pointer (&file);

  /* Callgrind creates its file as it starts. */
  g_file_delete (file, NULL, NULL);
  return NULL;
}

static GError *
explain_ending (GvRecording *self)
{
  int signal_number =
      g_subprocess_get_if_signaled (self->process) ? g_subprocess_get_term_sig (self->process) : 0;
  g_autofree char *ending = NULL;

  if (self->stop_requests > 0 && self->profile == NULL)
    return g_error_new (GV_RECORD_ERROR, GV_RECORD_ERROR_NO_PROFILE,
                        _("The program was stopped before Valgrind could write a profile."));

  if (g_subprocess_get_successful (self->process) || (self->stop_requests > 0 && signal_number != SIGKILL))
    {
      if (self->profile != NULL)
        return NULL;

      return g_error_new (GV_RECORD_ERROR, GV_RECORD_ERROR_NO_PROFILE,
                          _("Valgrind wrote no profile. If this is a script that starts another program, record that program instead."));
    }

  if (signal_number != 0)
    ending = g_strdup_printf (_("The program was ended by signal %d (%s)."), signal_number,
                                 g_strsignal (signal_number));
  else
    ending = g_strdup_printf (_("The program ended with exit status %d."),
                                 g_subprocess_get_exit_status (self->process));

  if (self->profile == NULL)
    /* Translators: %s is a sentence that says how the program ended. */
    return g_error_new (GV_RECORD_ERROR, GV_RECORD_ERROR_NO_PROFILE,
                        _("%s Valgrind wrote no profile; the output may say why."), ending);

  /* Translators: %s is a sentence that says how the program ended. */
  return g_error_new (GV_RECORD_ERROR, GV_RECORD_ERROR_PROGRAM_FAILED,
                      _("%s The profile shows what it did until then."), ending);
}

static void
process_ended (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GvRecording) self = user_data;
  g_autoptr (GError) error = NULL;

  g_subprocess_wait_finish (self->process, result, NULL);

  /* Take what is left without waiting for the end of the pipe, which a child may hold open for ever. */
  read_output (G_OBJECT (g_subprocess_get_stdout_pipe (self->process)), self);
  g_source_destroy (self->output_source);
  g_clear_pointer (&self->output_source, g_source_unref);

  self->profile = find_profile (self);
  error = explain_ending (self);
  g_clear_object (&self->process);

  g_signal_emit (self, signals[FINISHED], 0, error);
}

/* A session of its own lets Stop reach the program's children. It must not outlive us unseen. */
static void
set_up_child (gpointer user_data)
{
  setsid ();
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

gboolean
gv_recording_start (GvRecording *self, GError **error)
{
  g_autoptr (GvValgrindCommand) command = NULL;
  g_autoptr (GSubprocessLauncher) launcher = NULL;
  const char *identifier;

  g_return_val_if_fail (!gv_recording_is_running (self), FALSE);

  command = gv_valgrind_command_new (self->goal, self->program, self->arguments, self->folder, error);
  if (command == NULL)
    return FALSE;

  launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_subprocess_launcher_set_cwd (launcher, g_file_peek_path (command->folder));
  g_subprocess_launcher_setenv (launcher, "PWD", g_file_peek_path (command->folder), TRUE);
  g_subprocess_launcher_set_child_setup (launcher, set_up_child, NULL, NULL);
  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) command->argv, error);
  if (self->process == NULL)
    return FALSE;

  /* A process that has ended already has no identifier, and was too quick to have written a profile. */
  identifier = g_subprocess_get_identifier (self->process);
  self->pid = identifier != NULL ? g_ascii_strtoll (identifier, NULL, 10) : 0;

  g_clear_pointer (&self->command, gv_valgrind_command_free);
  self->command = g_steal_pointer (&command);
  g_string_truncate (self->output, 0);
  g_clear_object (&self->profile);
  self->stop_requests = 0;

  /* At idle priority, a flood of output cannot keep the window from drawing. */
  self->output_source = g_pollable_input_stream_create_source (
      G_POLLABLE_INPUT_STREAM (g_subprocess_get_stdout_pipe (self->process)), NULL);
  g_source_set_priority (self->output_source, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_callback (self->output_source, G_SOURCE_FUNC (read_output), self, NULL);
  g_source_attach (self->output_source, NULL);

  g_subprocess_wait_async (self->process, NULL, process_ended, g_object_ref (self));
  return TRUE;
}

gboolean
gv_recording_is_running (GvRecording *self)
{
  return self->process != NULL;
}

void
gv_recording_stop (GvRecording *self)
{
  if (!gv_recording_is_running (self) || g_subprocess_get_identifier (self->process) == NULL)
    return;

  kill (-self->pid, self->stop_requests == 0 ? SIGTERM : SIGKILL);
  self->stop_requests++;
}

char *
gv_recording_dup_command (GvRecording *self)
{
  g_return_val_if_fail (self->command != NULL, NULL);

  return gv_valgrind_command_to_string (self->command);
}

char *
gv_recording_dup_output (GvRecording *self)
{
  g_autoptr (GRegex) terminal_controls =
      g_regex_new ("\\e\\[[0-9;?]*[A-Za-z]|[^\\P{Cc}\\t\\n\\r]", 0, 0, NULL);
  g_autofree char *text = g_utf8_make_valid (self->output->str, self->output->len);

  return g_regex_replace_literal (terminal_controls, text, -1, 0, "", 0, NULL);
}

GFile *
gv_recording_get_profile (GvRecording *self)
{
  return self->profile;
}

static void
gv_recording_finalize (GObject *object)
{
  GvRecording *self = GV_RECORDING (object);

  g_free (self->program);
  g_free (self->arguments);
  g_free (self->folder);
  g_clear_pointer (&self->command, gv_valgrind_command_free);
  g_string_free (self->output, TRUE);
  g_clear_object (&self->profile);

  G_OBJECT_CLASS (gv_recording_parent_class)->finalize (object);
}

static void
gv_recording_class_init (GvRecordingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_recording_finalize;

  signals[OUTPUT] =
      g_signal_new ("output", GV_TYPE_RECORDING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[FINISHED] = g_signal_new ("finished", GV_TYPE_RECORDING, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_ERROR);
}

static void
gv_recording_init (GvRecording *self)
{
  self->output = g_string_new (NULL);
}

GvRecording *
gv_recording_new (GvGoal goal, const char *program, const char *arguments, const char *folder)
{
  GvRecording *self = g_object_new (GV_TYPE_RECORDING, NULL);

  self->goal = goal;
  self->program = g_strdup (program);
  self->arguments = g_strdup (arguments);
  self->folder = g_strdup (folder);
  return self;
}
