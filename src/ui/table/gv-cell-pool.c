/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/table/gv-cell-pool.h"

static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item, GvCellPool *self)
{
  gtk_list_item_set_child (item, g_object_new (GV_TYPE_CELL, NULL));
}

static void
on_bind (GtkSignalListItemFactory *factory, GtkListItem *item, GvCellPool *self)
{
  GtkWidget *cell = gtk_list_item_get_child (item);

  g_hash_table_insert (self->bound, cell, item);
  self->fill (GV_CELL (cell), gtk_list_item_get_position (item), self->user_data);
}

static void
on_unbind (GtkSignalListItemFactory *factory, GtkListItem *item, GvCellPool *self)
{
  g_hash_table_remove (self->bound, gtk_list_item_get_child (item));
}

GtkListItemFactory *
gv_cell_factory_new (GvCellFillFunc fill, gpointer user_data, GvCellPool **pool)
{
  GtkListItemFactory *factory;

  g_return_val_if_fail (fill != NULL && pool != NULL, NULL);

  factory = gtk_signal_list_item_factory_new ();
  *pool = g_new (GvCellPool, 1);
  **pool = (GvCellPool){ fill, user_data, g_hash_table_new (NULL, NULL) };
  g_object_set_data_full (G_OBJECT (factory), "gv-pool", *pool, g_free);
  g_object_set_data_full (G_OBJECT (factory), "gv-bound", (*pool)->bound,
                          (GDestroyNotify) g_hash_table_unref);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), *pool);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), *pool);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), *pool);
  return factory;
}

void
gv_cell_pool_refill (GvCellPool *self)
{
  GHashTableIter iter;
  gpointer cell, item;

  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &cell, &item))
    self->fill (cell, gtk_list_item_get_position (item), self->user_data);
}

GtkWidget *
gv_cell_pool_find_cell (GvCellPool *self, guint position)
{
  GHashTableIter iter;
  gpointer cell, item;

  g_hash_table_iter_init (&iter, self->bound);
  while (g_hash_table_iter_next (&iter, &cell, &item))
    if (gtk_list_item_get_position (item) == position)
      return cell;
  return NULL;
}

guint
gv_cell_pool_find_position (GvCellPool *self, GtkWidget *widget)
{
  GtkListItem *item = g_hash_table_lookup (self->bound, widget);

  return item != NULL ? gtk_list_item_get_position (item) : GV_NONE;
}
