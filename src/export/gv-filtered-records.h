/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A scope as the self costs, calls and jumps that a profiler would have recorded, had the hidden code been
 * part of its callers. */

#pragma once

#include "analysis/gv-scope.h"

#include <gio/gio.h>

/* Marks a function as past its first recursion level, where the profile has no function for that. */
#define GV_NESTED_LEVEL 0x80000000u

/* The records of a function come together. A call's target is its callee. */
typedef void (*GvRecordFunc) (const GvPosition *position, guint64 count, guint64 executed,
                              const GvCost *costs, gpointer user_data);

/* Stops early if it is cancelled. */
void gv_filtered_records_foreach (const GvScope *scope, guint32 snapshot, GCancellable *cancellable,
                                  GvRecordFunc func, gpointer user_data);
