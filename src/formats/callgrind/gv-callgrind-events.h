/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Makes metrics of the events of a Callgrind file, with their units, long names and formulas. */

#pragma once

#include "formats/callgrind/gv-callgrind-dialect.h"
#include "formats/gv-loader.h"

typedef struct
{
  char *name;
  char *formula;   /* or NULL */
  char *long_name; /* or NULL */
} GvEventNote;

/* Reads what follows “event:”: “NAME = FORMULA : LONG NAME”. */
GvEventNote *gv_event_note_new (GvText text);
void gv_event_note_free (GvEventNote *self);

/* @events names the columns; @notes holds GvEventNote. */
void gv_callgrind_add_metrics (GvBuilder *builder, const GvCallgrindDialect *dialect, GStrv events,
                               GPtrArray *notes);

/* Adds the rates that Cachegrind prints when a run ends, as far as the profile has their events. */
void gv_add_miss_rates (GvBuilder *builder);
