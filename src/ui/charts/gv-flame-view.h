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

/* NULL if it shows all. */
GvBookmark *gv_flame_view_ref_zoom (GvFlameView *self);

/* The node that @zoom, which may be NULL, stands for in @presentation, or else the root. */
guint32 gv_flame_view_find_zoom (const GvBookmark *zoom, const GvPresentation *presentation);
