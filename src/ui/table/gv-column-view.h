/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the table needs of GtkColumnView and some version of GTK has no call for. No other C file may rely on
 * the widgets inside the view. A “cell” is the widget that a column's factory made. */

#pragma once

#include <gtk/gtk.h>

int gv_column_view_get_row_height (GtkColumnView *view); /* 0 before any row is laid out */
void gv_column_view_scroll_to_row (GtkColumnView *view, guint position);

/* As a click does, so that a selection with Shift starts at this row. */
void gv_column_view_select_row (GtkColumnView *view, guint position);
GtkWidget *gv_column_view_get_row_of_cell (GtkWidget *cell);

/* The first cell of the row that has the focus, or NULL. */
GtkWidget *gv_column_view_get_focused_cell (GtkColumnView *view);
void gv_column_view_style_head (GtkColumnView *view, guint index, const char *tooltip, GtkAlign align);

/* A click on the column's head then changes the view's sorter. The rows are for the caller to sort. */
void gv_column_view_make_sortable (GtkColumnViewColumn *column);
GtkColumnViewColumn *gv_column_view_get_sort_column (GtkColumnView *view, GtkSortType *order);
