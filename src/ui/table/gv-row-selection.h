/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The table's selection, kept by node so that it moves with the rows. The document's selected node is always
 * part of it. */

#pragma once

#include "model/gv-document.h"

#include <gtk/gtk.h>

#define GV_TYPE_ROW_SELECTION (gv_row_selection_get_type ())
G_DECLARE_FINAL_TYPE (GvRowSelection, gv_row_selection, GV, ROW_SELECTION, GObject)

GvRowSelection *gv_row_selection_new (GvDocument *document);

/* Appends the selected nodes in the order of their rows. */
void gv_row_selection_list_nodes (GvRowSelection *self, GvIds *nodes);
