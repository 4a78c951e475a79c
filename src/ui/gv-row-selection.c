#include "ui/gv-row-selection.h"

struct _GvRowSelection
{
  GObject parent_instance;

  GvDocument *document;
  GvRowModel *rows;
  GtkBitset *nodes;
  gboolean is_choosing;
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
  GvRowSelection *self = GV_ROW_SELECTION (model);
  guint32 node = gv_row_model_get_node (self->rows, position);

  return node != GV_NONE && gtk_bitset_contains (self->nodes, node);
}

static void
announce (GvRowSelection *self)
{
  guint n_items = get_n_items (G_LIST_MODEL (self));

  if (n_items > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, n_items);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  GvRowSelection *self = GV_ROW_SELECTION (model);
  guint32 main = gv_document_get_presentation (self->document)->selected;
  guint n_items = get_n_items (G_LIST_MODEL (self));
  g_autoptr (GtkBitset) old = self->nodes;
  guint32 first = GV_NONE;

  self->nodes = gtk_bitset_new_empty ();
  for (guint position = 0; position < n_items; position++)
    {
      guint32 node = gv_row_model_get_node (self->rows, position);

      if (gtk_bitset_contains (mask, position) ? gtk_bitset_contains (selected, position)
                                               : gtk_bitset_contains (old, node))
        {
          gtk_bitset_add (self->nodes, node);
          first = first == GV_NONE ? node : first;
        }
    }

  if (first == GV_NONE)
    gtk_bitset_add (self->nodes, main);
  else if (!gtk_bitset_contains (self->nodes, main))
    {
      self->is_choosing = TRUE;
      gv_document_select_node (self->document, first, FALSE);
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
  gtk_bitset_add (self->nodes, gv_document_get_presentation (self->document)->selected);
  announce (self);
}

static void
gv_row_selection_finalize (GObject *object)
{
  GvRowSelection *self = GV_ROW_SELECTION (object);

  gtk_bitset_unref (self->nodes);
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
}

GvRowSelection *
gv_row_selection_new (GvDocument *document)
{
  GvRowSelection *self = g_object_new (GV_TYPE_ROW_SELECTION, NULL);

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
  for (guint position = 0; position < get_n_items (G_LIST_MODEL (self)); position++)
    if (is_selected (GTK_SELECTION_MODEL (self), position))
      gv_array_push (nodes, gv_row_model_get_node (self->rows, position));
}
