/* The flame graph of a document's tree. It shares the document's selection. */

#pragma once

#include "model/gv-document.h"
#include "ui/gv-chart.h"

#define GV_TYPE_FLAME_VIEW (gv_flame_view_get_type ())
G_DECLARE_FINAL_TYPE (GvFlameView, gv_flame_view, GV, FLAME_VIEW, GvChart)

/* It scrolls by @adjustment, and writes what the widths mean to @caption. */
void gv_flame_view_set_document (GvFlameView *self, GvDocument *document, GtkAdjustment *adjustment,
                                 GtkLabel *caption);

/* The node that fills the width. */
guint32 gv_flame_view_get_zoom (GvFlameView *self);
