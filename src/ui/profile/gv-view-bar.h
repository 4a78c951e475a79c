/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The controls above a view: what it lists, in which direction, by which metric and at which snapshot. */

#pragma once

#include "model/gv-document.h"

#include <gtk/gtk.h>

#define GV_TYPE_VIEW_BAR (gv_view_bar_get_type ())
G_DECLARE_FINAL_TYPE (GvViewBar, gv_view_bar, GV, VIEW_BAR, GtkBox)

/* @columns is the table's menu of columns. */
void gv_view_bar_set_document (GvViewBar *self, GvDocument *document, GMenuModel *columns);
