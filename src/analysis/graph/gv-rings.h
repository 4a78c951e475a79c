/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Hidden functions that call each other in a ring are folded as one, but one cheap call can close a ring:
 *
 *   snprintf itself 990, snprintf → pthread_once 10, pthread_once → snprintf 10, pthread_once → init 1,000
 *
 * Half of this ring's cost comes back to the visible init, yet under 1% of a call to snprintf does. So each
 * member gets a share of its own: what its calls bring back, over what it spends, refined in rounds. */

#pragma once

#include "analysis/graph/gv-digraph.h"
#include "analysis/graph/gv-scope-calls.h"

/* Costs are those of the first column. */
typedef struct
{
  const GvScopeCalls *calls;
  GvBuckets inner_arcs; /* by the member that stands for the ring */
  double *spent;        /* for each function: its self cost and its calls to others */
  double *came_back;    /* what its calls out of the ring spent in visible code; the fold adds to it */
  double *shares;
  double *sums;
} GvRings;

/* @holders has, for each function, the one that stands for its ring. Self costs must not be pooled yet. */
void gv_rings_init (GvRings *self, const GvScopeCalls *calls, guint32 n_functions, const guint32 *holders);
void gv_rings_clear (GvRings *self);

/* Sets the @shares of the ring's members: how much of a call to each comes back to visible code. They start
 * from the ring's @average, and calls below @least_cost are too cheap to come back. */
void gv_rings_estimate_shares (GvRings *self, guint32 holder, double average, double least_cost);
