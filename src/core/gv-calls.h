/* Costs by function and by call, in parts that add up. */

#pragma once

#include "core/gv-positions.h"

typedef struct
{
  guint32 caller;
  guint32 callee;
} GvArc;

/* One dump of one thread. Its selves and arcs reach up to those of the next part. */
typedef struct
{
  guint64 number;
  guint64 thread; /* 0 if threads were not kept apart */
  guint32 reason; /* a string: why it was dumped */
  guint32 first_self;
  guint32 first_arc;
  guint32 end_self;
  guint32 end_arc;
} GvPart;

typedef struct
{
  GV_ARRAY (GvPart) parts;
  GV_ARRAY (GvCost) part_costs;
  GvIds selves; /* functions */
  GV_ARRAY (GvCost) self_costs;
  GV_ARRAY (GvArc) arcs;
  GV_ARRAY (guint64) arc_counts;
  GV_ARRAY (GvCost) arc_costs;
  GvPositions positions;
  guint32 *callee_of_target; /* the function meant by a call record's target */

  gboolean has_levels; /* recursion is recorded as nested functions, so inclusive costs are exact */
  gboolean has_counts; /* arcs say how many calls were made */
  gboolean has_addresses;
  gboolean has_contexts;
} GvCalls;
