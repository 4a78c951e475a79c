/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What one function cost at each of its lines or addresses, in one metric. */

#pragma once

#include "analysis/gv-lines.h"

typedef struct
{
  guint32 callee;
  guint64 count;
  GvFigure cost; /* missing if the call is recursive: its cost would count the same work many times */
} GvSpotCall;

typedef struct
{
  guint32 file;
  guint32 line;
  guint64 address;
  guint64 taken;
  guint64 executed; /* 0 if the jump is unconditional */
} GvSpotJump;

typedef struct
{
  guint64 position; /* the address, or else the line */
  guint32 file;
  guint32 line;
  GvFigure cost;  /* without its calls; in stacks, hidden code counts as part of the line that calls it */
  GvFigure total; /* with them */
  double weight;  /* only for ranking */
  GvSpan calls;   /* the costliest first */
  GvSpan jumps;
} GvSpot;

typedef struct
{
  guint32 file;
  GvFigure cost; /* with its calls; missing where lines do not add up */
  double weight;
} GvSpotFile;

typedef struct
{
  GvScope *scope;
  const GvMetric *metric;
  GvFigure total;      /* of the run; missing where a share would mean nothing */
  double largest_cost; /* of any spot or call, without its sign */

  GV_ARRAY (GvSpot) spots; /* by address, or else by file and line */
  GV_ARRAY (GvSpotCall) calls;
  GV_ARRAY (GvSpotJump) jumps;
  GV_ARRAY (GvSpotFile) files; /* the heaviest first */
} GvSpots;

GvSpots *gv_spots_new (GvScope *scope, guint32 snapshot, guint32 function, const GvMetric *metric,
                       GvLinesFlags flags);
void gv_spots_free (GvSpots *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvSpots, gv_spots_free)

/* Drops the spots of other files. */
void gv_spots_keep_file (GvSpots *self, guint32 file);

/* These two need spots by address, or those of one file. */
gsize gv_spots_count_before (const GvSpots *self, guint64 position);
const GvSpot *gv_spots_find (const GvSpots *self, guint64 position);

/* The heaviest spot, or NULL if there is none. Those at @line of @file come first, unless @line is 0. */
const GvSpot *gv_spots_find_hottest (const GvSpots *self, guint32 file, guint32 line);

/* The costs on calls come from other counters than the total, and can pass it. */
GvFigure gv_spots_bound_by_total (const GvSpots *self, GvFigure cost);

/* Short enough for a margin: a share of the run, or the amount for stacks and slight functions. Empty for 0.
 */
char *gv_spots_format_cost (const GvSpots *self, GvFigure cost);

/* “Instructions: 1,234 (2.1%)” */
char *gv_spots_describe_cost (const GvSpots *self, GvFigure cost);
