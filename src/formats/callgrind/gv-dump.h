/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the header of a Callgrind file says of its place in a run. */

#pragma once

#include "core/gv-calls.h"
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
