/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Costs by source line and address. They are most of a large profile and rarely looked at, so they stay
 * packed. */

#pragma once

#include "core/gv-array.h"
#include "core/gv-error.h"
#include "core/gv-metric.h"

typedef enum
{
  GV_RECORD_SELF,
  GV_RECORD_CALL,
  GV_RECORD_JUMP,
  GV_RECORD_BRANCH,   /* a conditional jump */
  GV_RECORD_SELF_RUN, /* only on its way to be stored */
} GvRecordKind;

/* Everything but the counts, so records with equal positions add up. A line or address of 0 is unknown. */
typedef struct
{
  guint64 address;
  guint32 function;
  guint32 file; /* differs from the function's in inlined code */
  guint32 line;
  guint32 kind;
  guint32 target; /* a call's function, a jump's file */
  guint32 target_line;
  guint64 target_address;
} GvPosition;

typedef struct
{
  GvPosition position;
  guint64 count;    /* calls made or jumps taken */
  guint64 executed; /* times that a branch was reached */
  guint n_costs;    /* the remaining columns are 0 */
  GvCost costs[GV_MAX_COLUMNS];
} GvRecord;

typedef struct _GvSelfRun GvSelfRun;

/* Records of one function, from @start up to the next block. */
typedef struct
{
  gsize start;
  guint32 function;
  guint32 part;
} GvPositionBlock;

typedef struct
{
  GV_ARRAY (guint8) bytes;
  GV_ARRAY (GvPositionBlock) blocks;
  GvPosition last;
} GvPositions;

typedef struct
{
  const guint8 *next;
  const guint8 *end;
  guint n_columns;
  GvRecord record; /* with all of its columns filled in */
} GvPositionIter;

/* Also adds the costs to @sums: a second loop over them would cost as much as packing them. */
void gv_positions_append (GvPositions *self, guint32 part, const GvRecord *restrict record,
                          GvCost *restrict sums);

/* For a run in the function and file of the last record. Returns FALSE unless it starts from that record. */
gboolean gv_positions_append_run (GvPositions *self, const GvSelfRun *run);

void gv_positions_clear (GvPositions *self);

void gv_position_iter_init (GvPositionIter *iter, const GvPositions *positions, gsize block, guint n_columns);
void gv_position_iter_init_run (GvPositionIter *iter, const GvSelfRun *run);
gboolean gv_position_iter_next (GvPositionIter *iter);
