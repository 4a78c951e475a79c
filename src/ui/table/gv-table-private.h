/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/table/gv-cell-pool.h"
#include "ui/table/gv-row-selection.h"
#include "ui/table/gv-table.h"

enum
{
  GV_SLOT_NAME,
  GV_SLOT_SHARE,
  GV_FIRST_FIGURE_SLOT
};

/* A column of the view. Making its 200 cells is slow, so it stays and is given other figures to show. */
typedef struct
{
  GvTable *table;
  GtkColumnViewColumn *view_column;
  GvCellPool *pool;
  guint index;
  GvColumn column;
  char *id;
} GvTableSlot;

struct _GvTable
{
  AdwBin parent_instance;

  GtkColumnView *view;

  GvDocument *document;
  GvRowSelection *selection;
  GvTree *tree; /* that the slots were set up for; not owned */
  GPtrArray *slots;
  GMenu *column_menu;
  GSimpleActionGroup *column_actions;
  gboolean is_updating;

  /* The same columns fit while the width stays between these. */
  int least_room;
  int most_room;
  guint refit_source;

  GvTableSlot *compared_slot; /* see on_sorter_changed() */
  guint reveal_tick;
};

void gv_table_init_columns (GvTable *self);
void gv_table_update_columns (GvTable *self);
void gv_table_refill (GvTable *self);

/* Whether the slot's column belongs to the rows that are shown. GTK binds the cells of hidden columns too,
 * and asks for a tooltip whenever any widget sets one, so it can ask while a new tree is half announced. */
gboolean gv_table_slot_is_current (const GvTableSlot *slot);

/* @data is the slot. */
void gv_table_fill_cell (GvCell *cell, guint position, gpointer data);

/* Plain text, or NULL. */
char *gv_table_dup_tooltip (GvTableSlot *slot, guint32 node);
