/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The flame graph of a document's tree. It shares the document's selection. */

#pragma once

#include "model/gv-document.h"
#include "ui/charts/gv-chart.h"

#define GV_TYPE_FLAME_VIEW (gv_flame_view_get_type ())
G_DECLARE_FINAL_TYPE (GvFlameView, gv_flame_view, GV, FLAME_VIEW, GvChart)

/* It scrolls by @adjustment, and writes what the widths mean to @caption. */
void gv_flame_view_set_document (GvFlameView *self, GvDocument *document, GtkAdjustment *adjustment,
                                 GtkLabel *caption);
