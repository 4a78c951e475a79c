/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which run, part and thread a Callgrind file holds, and whether some files make up a whole run. */

#pragma once

#include "core/gv-profile.h"
#include "formats/input/gv-input.h"

typedef enum
{
  GV_DUMP_FOUND,
  GV_DUMP_EMPTY,
  GV_DUMP_DAMAGED, /* it cannot be read, or ends within its header */
  GV_DUMP_FOREIGN, /* something else, which has no parts or threads */
} GvDumpState;

typedef struct
{
  GvDumpState state;
  char *run; /* the lines that every file of one run has alike */
  GvPart part;
} GvDump;

/* Reads only the first header of @file, which must be a regular one. Free the result's @run. */
GvDump gv_dump_peek (GFile *file, GCancellable *cancellable);

/* Takes what @description, the text after “desc:”, says of when @part was written. */
void gv_dump_describe (GvPart *part, GvText description);

/* A sentence on the parts or threads that @profile lacks, or NULL. @is_marked says that the empty file which
 * Callgrind leaves beside those of the threads was there, so nobody has picked single files out. */
char *gv_find_run_gap (const GvProfile *profile, gboolean is_marked);
