/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The cells of one column or list, so that they can be refilled in place. */

#pragma once

#include "ui/table/gv-cell.h"

typedef void (*GvCellFillFunc) (GvCell *cell, guint position, gpointer user_data);

typedef struct
{
  GvCellFillFunc fill;
  gpointer user_data;
  GHashTable *bound; /* from GvCell to GtkListItem */
} GvCellPool;

/* A factory of cells that calls @fill whenever one needs content. The pool belongs to it. */
GtkListItemFactory *gv_cell_factory_new (GvCellFillFunc fill, gpointer user_data, GvCellPool **pool);
void gv_cell_pool_refill (GvCellPool *self);
GtkWidget *gv_cell_pool_find_cell (GvCellPool *self, guint position);

/* GV_NONE if @widget is not one of the pool's cells. */
guint gv_cell_pool_find_position (GvCellPool *self, GtkWidget *widget);
