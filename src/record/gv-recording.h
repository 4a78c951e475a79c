/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs one program under Valgrind, as often as asked. Each run writes a new profile to the working folder.
 *
 * Signals:
 *   output ()                  the run has printed more
 *   finished (GError *error)   the run has ended; the error is NULL if all went well
 */

#pragma once

#include "record/gv-valgrind-command.h"

#define GV_RECORDING_OUTPUT_LIMIT (32 * 1024)

#define GV_TYPE_RECORDING (gv_recording_get_type ())
G_DECLARE_FINAL_TYPE (GvRecording, gv_recording, GV, RECORDING, GObject)

/* See gv_valgrind_command_new() for the parameters. */
GvRecording *gv_recording_new (GvGoal goal, const char *program, const char *arguments, const char *folder);

gboolean gv_recording_start (GvRecording *self, GError **error);
gboolean gv_recording_is_running (GvRecording *self);

/* The first call asks the program to end, so that Valgrind still writes the profile. The second kills it. */
void gv_recording_stop (GvRecording *self);

/* These describe the latest run. The output is its last GV_RECORDING_OUTPUT_LIMIT bytes as plain text.
 * The profile is NULL until the run has ended, and if it left none. */
char *gv_recording_dup_command (GvRecording *self);
char *gv_recording_dup_output (GvRecording *self);
GFile *gv_recording_get_profile (GvRecording *self);
