/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps each function's count of calls exact in an export without the hidden code. The calls that hidden code
 * made go to the bridged arcs from visible callers, and the rest, such as that of main, to System Code. */

#pragma once

#include "analysis/graph/gv-scope-calls.h"

/* The calls from System Code: a count and a row of costs for each function. */
typedef struct
{
  guint64 *counts;
  GvCost *costs;
} GvEntryCalls;

/* Before @calls are folded. */
void gv_entry_calls_init (GvEntryCalls *self, const GvScopeCalls *calls, const GvScope *scope);

/* After they are. Changes the counts of the bridged arcs. */
void gv_entry_calls_settle (GvEntryCalls *self, GvScopeCalls *calls, const GvScope *scope);

void gv_entry_calls_clear (GvEntryCalls *self);
