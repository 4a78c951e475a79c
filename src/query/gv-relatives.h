/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The functions around a row, as the details list them: its stack, or its callers and callees. */

#pragma once

#include "analysis/tree/gv-tree.h"

typedef struct
{
  guint32 function;
  guint32 line;
  gboolean is_hidden;
  gboolean is_bridged;
  gboolean is_frame; /* of a stack, rather than a caller or a callee */
  GvFigure cost;     /* missing for a frame */
  GvFigure calls;    /* missing if not counted */
} GvRelative;

/* GvRelative, innermost first. */
GArray *gv_list_stack (const GvScope *scope, guint32 entry);

/* GvRelative, largest first. Callees include the hidden functions that @function calls directly. These block.
 */
GArray *gv_list_callers (GvScope *scope, guint32 snapshot, guint32 function, const GvMetric *metric);
GArray *gv_list_callees (GvScope *scope, guint32 snapshot, guint32 function, const GvMetric *metric);

/* The place is NULL for a group that has none. */
char *gv_relative_dup_label (const GvRelative *self, const GvScope *scope);
char *gv_relative_dup_place (const GvRelative *self, const GvScope *scope);

/* “12× · 3.5%”. The cost is a share of @whole, or in @unit if that is 0. */
char *gv_relative_dup_figures (const GvRelative *self, GvUnit unit, double whole);
