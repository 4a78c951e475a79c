/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns what the user chose into a Valgrind command line. */

#pragma once

#include "record/gv-record-error.h"

#include <gio/gio.h>

/* The values are those of the record-goal setting. */
typedef enum
{
  GV_GOAL_ALLOCATIONS,
  GV_GOAL_HEAP_GROWTH,
  GV_GOAL_TIME,
} GvGoal;

typedef struct
{
  GStrv argv;
  GFile *folder;
  char *profile_prefix; /* Each process writes its profile to the folder as this plus its ID. */
} GvValgrindCommand;

/* PROGRAM is a path, or a name in the working folder or on PATH. ARGUMENTS are split as a shell would,
 * but nothing is expanded. An empty FOLDER is the home folder. */
GvValgrindCommand *gv_valgrind_command_new (GvGoal goal, const char *program, const char *arguments,
                                            const char *folder, GError **error);
void gv_valgrind_command_free (GvValgrindCommand *command);

/* The command as one would type it. */
char *gv_valgrind_command_to_string (const GvValgrindCommand *command);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvValgrindCommand, gv_valgrind_command_free)
