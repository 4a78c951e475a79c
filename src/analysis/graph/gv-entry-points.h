/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a run enters its call graph: the functions that spend more than their callers paid. */

#pragma once

#include "analysis/graph/gv-call-graph.h"

typedef struct
{
  guint32 vertex;
  gboolean is_estimate;
  GvCost *costs;
} GvEntryPoint;

/* GvEntryPoint, which together never cost more than the run. @graph needs its edges. */
GArray *gv_find_entry_points (GvCallGraph *graph, gboolean is_signed);
