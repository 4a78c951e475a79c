/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Inside the view are a row of heads and then a list. Each row of the list has one wrapper for each cell. */

/* This file alone may use calls newer than GTK 4.8. */
#undef GDK_VERSION_MAX_ALLOWED

#include "ui/table/gv-column-view.h"

static GtkWidget *
get_list (GtkColumnView *view)
{
  return gtk_widget_get_last_child (GTK_WIDGET (view));
}

int
gv_column_view_get_row_height (GtkColumnView *view)
{
  GtkWidget *row = gtk_widget_get_first_child (get_list (view));

  return row != NULL ? gtk_widget_get_allocated_height (row) : 0;
}

void
gv_column_view_scroll_to_row (GtkColumnView *view, guint position)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_column_view_scroll_to (view, position, NULL, GTK_LIST_SCROLL_NONE, NULL);
#else
  gtk_widget_activate_action (get_list (view), "list.scroll-to-item", "u", position);
#endif
}

void
gv_column_view_select_row (GtkColumnView *view, guint position)
{
  gtk_widget_activate_action (get_list (view), "list.select-item", "(ubb)", position, FALSE, FALSE);
}

GtkWidget *
gv_column_view_get_row_of_cell (GtkWidget *cell)
{
  return gtk_widget_get_parent (gtk_widget_get_parent (cell));
}

GtkWidget *
gv_column_view_get_focused_cell (GtkColumnView *view)
{
  GtkWidget *row = gtk_widget_get_focus_child (get_list (view));

  return row != NULL ? gtk_widget_get_first_child (gtk_widget_get_first_child (row)) : NULL;
}

void
gv_column_view_style_head (GtkColumnView *view, guint index, const char *tooltip, GtkAlign align)
{
  g_autoptr (GListModel) heads = gtk_widget_observe_children (gtk_widget_get_first_child (GTK_WIDGET (view)));
  g_autoptr (GtkWidget) head = g_list_model_get_item (heads, index);

  if (head == NULL)
    return;
  gtk_widget_set_tooltip_text (head, tooltip);
  gtk_widget_set_halign (gtk_widget_get_first_child (head), align);
}

static int
note_column (gconstpointer asked, gconstpointer unused, gpointer column)
{
  g_list_store_append ((GListStore *) asked, column);
  return GTK_ORDERING_SMALLER;
}

void
gv_column_view_make_sortable (GtkColumnViewColumn *column)
{
  g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (note_column, column, NULL));

  gtk_column_view_column_set_sorter (column, sorter);
}

GtkColumnViewColumn *
gv_column_view_get_sort_column (GtkColumnView *view, GtkSortType *order)
{
  GtkSorter *sorter = gtk_column_view_get_sorter (view);
#if GTK_CHECK_VERSION(4, 10, 0)
  *order = gtk_column_view_sorter_get_primary_sort_order (GTK_COLUMN_VIEW_SORTER (sorter));
  return gtk_column_view_sorter_get_primary_sort_column (GTK_COLUMN_VIEW_SORTER (sorter));
#else
  /* Have the view compare two objects. The first is a list, to which the column that is asked adds itself. */
  g_autoptr (GListStore) asked = g_list_store_new (GTK_TYPE_COLUMN_VIEW_COLUMN);
  GtkOrdering answer = gtk_sorter_compare (sorter, asked, view);
  g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (G_LIST_MODEL (asked), 0);

  *order = answer == GTK_ORDERING_SMALLER ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING;
  return column;
#endif
}
