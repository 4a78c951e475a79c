/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The heap over time, for picking snapshots. It has the read-only property “zoomed”. */

#pragma once

#include "model/gv-document.h"
#include "ui/charts/gv-chart.h"

#define GV_TYPE_HEAP_VIEW (gv_heap_view_get_type ())
G_DECLARE_FINAL_TYPE (GvHeapView, gv_heap_view, GV, HEAP_VIEW, GvChart)

/* Once, before it is shown. */
void gv_heap_view_set_document (GvHeapView *self, GvDocument *document);

void gv_heap_view_reset_zoom (GvHeapView *self);
