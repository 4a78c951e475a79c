/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/table/gv-cell-pool.h"

static void
pool_free (gpointer data)
{
  GvCellPool *self = data;

  g_hash_table_unref (self->bound);
  g_free (self);
}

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
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GvCellPool *self = g_new (GvCellPool, 1);

  *self = (GvCellPool){ fill, user_data, g_hash_table_new (NULL, NULL) };
  g_object_set_data_full (G_OBJECT (factory), "gv-pool", self, pool_free);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), self);
  *pool = self;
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

GvCell *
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
