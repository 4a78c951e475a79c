/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the cells of the table and their tooltips say. */

#include "config.h"

#include "ui/table/gv-table-private.h"

#include "core/names/gv-name.h"
#include "render/gv-heap-chart.h"

#include <glib/gi18n.h>

#define MAX_TOOLTIP_CHARACTERS 600

static void
fill_name (GvCell *cell, const GvRows *rows, guint32 node)
{
  const GvTree *tree = rows->tree;
  const GvNode *info = gv_tree_get_node (tree, node);
  const char *note = gv_tree_get_note (tree, node, NULL);
  g_autofree char *name = gv_tree_dup_label (tree, node);
  g_autofree char *place = gv_tree_dup_place (tree, node);
  g_autofree char *detail =
      g_strconcat (place, note != NULL && *place != '\0' ? GV_CELL_NOTE_SEPARATOR : "", note, NULL);
  GvCellContent content = { name, detail, .indent = info->depth - 1 };

  if (info->flags & GV_NODE_HAS_CHILDREN)
    content.expander = gv_rows_is_open (rows, node) ? GV_EXPANDER_OPEN : GV_EXPANDER_CLOSED;
  else if (tree->kind != GV_TREE_FUNCTIONS)
    content.expander = GV_EXPANDER_LEAF;

  /* The table is the legend of the heap graph. */
  if (tree->kind == GV_TREE_SITES && gv_profile_has (tree->scope->profile, GV_HAS_TIMELINE) &&
      !tree->scope->is_matched)
    {
      int band = info->depth == 1 ? gv_heap_chart_find_band (tree->scope, info->identity) : -1;

      content.swatch = band >= 0 ? band + 1 : -1;
    }
  gv_cell_set_content (cell, &content);
}

static GvFigure
read_share (const GvResult *shown, guint32 node)
{
  GvColumn column = shown->rows->sort.column;

  if (gv_tree_get_whole (shown->tree, column) == 0)
    column = gv_tree_get_main_column (shown->tree,
                                      gv_profile_choose_sum (shown->tree->scope->profile, shown->metric));
  return gv_figure_share (gv_tree_read (shown->tree, node, column), gv_tree_get_whole (shown->tree, column));
}

static void
fill_figure (GvCell *cell, GvFigure figure, GvUnit unit, double share)
{
  g_autofree char *text = gv_figure_format (figure, unit);
  double number = gv_figure_to_double (figure);
  GvCellContent content = { .figure = text, .share = share, .is_dim = number == 0 };

  if (figure.flags & GV_FIGURE_CHANGE)
    content.sign = (number > 0) - (number < 0);
  gv_cell_set_content (cell, &content);
}

/* An item without a row is about to be destroyed, and must take neither the focus nor a click. */
static void
set_row_usable (GvCell *cell, gboolean is_usable)
{
  GtkWidget *row = gtk_widget_get_parent (gtk_widget_get_parent (GTK_WIDGET (cell)));

  gtk_widget_set_can_focus (row, is_usable);
  gtk_widget_set_can_target (row, is_usable);
}

gboolean
gv_table_slot_is_current (const GvTableSlot *slot)
{
  const GvTable *table = slot->table;

  return table->tree == gv_document_get_result (table->document)->tree && !table->is_updating &&
         gtk_column_view_column_get_visible (slot->view_column);
}

void
gv_table_fill_cell (GvCell *cell, guint position, gpointer data)
{
  GvTableSlot *slot = data;
  GvDocument *document = slot->table->document;
  const GvResult *shown = gv_document_get_result (document);
  guint32 node = gv_row_model_get_node (gv_document_get_rows (document), position);
  const GvTree *tree = shown->tree;

  if (!gv_table_slot_is_current (slot))
    return;

  if (slot->index == GV_SLOT_NAME)
    set_row_usable (cell, node != GV_NONE);
  if (node == GV_NONE)
    gv_cell_set_content (cell, &(GvCellContent){ 0 });
  else if (slot->index == GV_SLOT_NAME)
    fill_name (cell, shown->rows, node);
  else if (slot->index == GV_SLOT_SHARE)
    {
      GvFigure share = read_share (shown, node);

      fill_figure (cell, share, (GvUnit){ GV_UNIT_PERCENT }, share.real / 100);
    }
  else if (slot->column.aspect != GV_ASPECT_TREND)
    fill_figure (cell, gv_tree_read (tree, node, slot->column), gv_column_get_unit (slot->column), 0);
  else if (gv_tree_get_node (tree, node)->depth == 1)
    gv_cell_set_content (cell, &(GvCellContent){ .trend_scope = tree->scope,
                                                 .trend_site = gv_tree_get_node (tree, node)->identity,
                                                 .trend_snapshot = tree->snapshot });
  else
    gv_cell_set_content (cell, &(GvCellContent){ 0 });
}

static char *
describe_name (const GvTree *tree, guint32 node)
{
  g_autofree char *name = (gv_tree_get_node (tree, node)->flags & GV_NODE_STACK)
                              ? gv_tree_dup_label (tree, node)
                              : gv_tree_dup_name (tree, node);
  g_autofree char *printable = gv_text_abridge (name, MAX_TOOLTIP_CHARACTERS);
  g_autofree char *place = gv_tree_dup_place (tree, node);
  const char *explanation = NULL;

  gv_tree_get_note (tree, node, &explanation);
  return g_strconcat (printable, *place != '\0' ? "\n" : "", place, explanation != NULL ? "\n\n" : "",
                      explanation, NULL);
}

char *
gv_table_dup_tooltip (GvTableSlot *slot, guint32 node)
{
  const GvTree *tree = slot->table->tree;
  g_autofree char *exact = NULL;
  g_autofree char *share = NULL;
  GString *text;
  GvFigure figure;

  if (slot->index < GV_FIRST_FIGURE_SLOT)
    return slot->index == GV_SLOT_NAME ? describe_name (tree, node) : NULL;

  figure = gv_tree_read (tree, node, slot->column);
  if (figure.flags & GV_FIGURE_MISSING)
    return NULL;

  exact = gv_figure_format_exact (figure, gv_column_get_unit (slot->column));
  share = gv_format_share (gv_figure_to_double (figure), gv_tree_get_whole (tree, slot->column));
  text = g_string_new (NULL);
  g_string_printf (text, slot->column.aspect == GV_ASPECT_TREND ? _("At most %s") : "%s", exact);
  if (*share != '\0')
    g_string_append_printf (text, " (%s)", share);

  if (figure.flags & GV_FIGURE_ESTIMATE)
    g_string_append_printf (
        text, "\n%s", _("An estimate: the file does not record how this cost splits between callers."));
  else if (figure.flags & GV_FIGURE_LOWER_BOUND)
    g_string_append_printf (text, "\n%s", _("A lower bound: the true figure may be larger."));
  return g_string_free (text, FALSE);
}
