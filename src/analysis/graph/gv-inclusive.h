/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Inclusive costs from calls. Adding up the calls would count nested work again at every level of a
 * recursion. */

#pragma once

#include "analysis/graph/gv-call-graph.h"
#include "analysis/graph/gv-scope-calls.h"

/* Fills in the inclusive costs, the calls and the flags on recursion. @calls must not be folded yet. */
void gv_inclusive_compute (GvCallGraph *graph, const GvScope *scope, const GvScopeCalls *calls);
