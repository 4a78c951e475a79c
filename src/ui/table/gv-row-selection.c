/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/table/gv-row-selection.h"

struct _GvRowSelection
{
  GObject parent_instance;

  GvDocument *document;
  GvRowModel *rows;
  GtkBitset *nodes;
  GtkBitset *positions; /* of those nodes, as the view knows them */
  gboolean is_choosing; /* the selection in the document is being changed from here */
};

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (GvRowSelection, gv_row_selection, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL, selection_model_init))

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return g_list_model_get_n_items (G_LIST_MODEL (GV_ROW_SELECTION (model)->rows));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return g_list_model_get_item (G_LIST_MODEL (GV_ROW_SELECTION (model)->rows), position);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (GV_ROW_SELECTION (model)->positions, position);
}

static GtkBitset *
find_positions (GvRowSelection *self)
{
  GtkBitset *positions = gtk_bitset_new_empty ();
  guint32 node = gtk_bitset_get_minimum (self->nodes);
  guint position;

  if (node != gtk_bitset_get_maximum (self->nodes))
    {
      for (position = 0; (node = gv_row_model_get_node (self->rows, position)) != GV_NONE; position++)
        if (gtk_bitset_contains (self->nodes, node))
          gtk_bitset_add (positions, position);
    }
  else if ((position = gv_row_model_find_node (self->rows, node)) != GV_NONE)
    gtk_bitset_add (positions, position);
  return positions;
}

static void
announce_range (GvRowSelection *self, guint first, guint last)
{
  guint end = MIN (last + 1, get_n_items (G_LIST_MODEL (self)));

  if (first < end)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), first, end - first);
}

/* GTK rebinds every row in an announced range, so a move from one row to another is announced as two ranges.
 */
static void
announce (GvRowSelection *self)
{
  g_autoptr (GtkBitset) changed = self->positions;
  guint first, last;

  self->positions = find_positions (self);
  gtk_bitset_difference (changed, self->positions);
  if (gtk_bitset_is_empty (changed))
    return;

  first = gtk_bitset_get_minimum (changed);
  last = gtk_bitset_get_maximum (changed);
  if (gtk_bitset_get_size (changed) == 2)
    {
      announce_range (self, first, first);
      first = last;
    }
  announce_range (self, first, last);
}

static void
list_nodes (GvRowSelection *self, const GtkBitset *positions, GvIds *nodes)
{
  GtkBitsetIter iter;
  guint position;

  for (gboolean has_more = gtk_bitset_iter_init_first (&iter, positions, &position);
       has_more && gv_row_model_get_node (self->rows, position) != GV_NONE;
       has_more = gtk_bitset_iter_next (&iter, &position))
    gv_array_push (nodes, gv_row_model_get_node (self->rows, position));
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  GvRowSelection *self = GV_ROW_SELECTION (model);
  guint32 main = gv_document_get_result (self->document)->selected;
  g_autoptr (GtkBitset) positions = gtk_bitset_copy (self->positions);
  g_autoptr (GtkBitset) added = gtk_bitset_copy (selected);
  g_auto (GvIds) nodes = { 0 };

  gtk_bitset_intersect (added, mask);
  gtk_bitset_subtract (positions, mask);
  gtk_bitset_union (positions, added);
  list_nodes (self, positions, &nodes);

  gtk_bitset_remove_all (self->nodes);
  for (gsize i = 0; i < nodes.len; i++)
    gtk_bitset_add (self->nodes, nodes.data[i]);

  if (nodes.len == 0)
    gtk_bitset_add (self->nodes, main);
  else if (!gtk_bitset_contains (self->nodes, main))
    {
      self->is_choosing = TRUE;
      gv_document_select_node (self->document, nodes.data[0], FALSE);
      self->is_choosing = FALSE;
    }
  announce (self);
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->set_selection = set_selection;
}

static void
on_document_changed (GvRowSelection *self, guint changes)
{
  if (!(changes & GV_CHANGE_SELECTION) || self->is_choosing)
    return;

  gtk_bitset_remove_all (self->nodes);
  gtk_bitset_add (self->nodes, gv_document_get_result (self->document)->selected);
  announce (self);
}

static void
gv_row_selection_finalize (GObject *object)
{
  GvRowSelection *self = GV_ROW_SELECTION (object);

  gtk_bitset_unref (self->nodes);
  gtk_bitset_unref (self->positions);
  g_object_unref (self->document);

  G_OBJECT_CLASS (gv_row_selection_parent_class)->finalize (object);
}

static void
gv_row_selection_class_init (GvRowSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_row_selection_finalize;
}

static void
gv_row_selection_init (GvRowSelection *self)
{
  self->nodes = gtk_bitset_new_empty ();
  self->positions = gtk_bitset_new_empty ();
}

GvRowSelection *
gv_row_selection_new (GvDocument *document)
{
  GvRowSelection *self;

  g_return_val_if_fail (GV_IS_DOCUMENT (document), NULL);

  self = g_object_new (GV_TYPE_ROW_SELECTION, NULL);
  self->document = g_object_ref (document);
  self->rows = gv_document_get_rows (document);
  g_signal_connect_object (self->rows, "items-changed", G_CALLBACK (g_list_model_items_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->rows, "rows-changed", G_CALLBACK (announce), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, GV_CHANGE_SELECTION);
  return self;
}

void
gv_row_selection_list_nodes (GvRowSelection *self, GvIds *nodes)
{
  list_nodes (self, self->positions, nodes);
}
