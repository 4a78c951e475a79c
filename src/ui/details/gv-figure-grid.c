/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/details/gv-figure-grid.h"

#include "analysis/tree/gv-column.h"

#include <glib/gi18n.h>

static GtkWidget *
attach (GtkGrid *grid, const char *text, int column, int row)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", column > 0 ? 1.0 : 0.0, "hexpand",
                                   column == 0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_grid_attach (grid, label, column, row, 1, 1);
  return label;
}

static char *
format_with_share (const GvTree *tree, guint32 node, GvColumn column)
{
  GvFigure figure = gv_tree_read (tree, node, column);
  g_autofree char *exact = gv_figure_format_exact (figure, column.metric->unit);
  g_autofree char *share = gv_format_share (gv_figure_to_double (figure), gv_tree_get_whole (tree, column));

  return *share != '\0' ? g_strdup_printf ("%s (%s)", exact, share) : g_steal_pointer (&exact);
}

GtkWidget *
gv_figure_grid_new (const GvTree *tree, guint32 node)
{
  const GvProfile *profile = tree->scope->profile;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 2, "css-classes",
                                (const char *[]){ "caption", "numeric", NULL }, NULL);
  gboolean is_comparison = gv_tree_is_comparison (tree);
  gboolean has_two = is_comparison || tree->kind == GV_TREE_FUNCTIONS || tree->kind == GV_TREE_TOP_DOWN;
  const GvAspect aspects[] = { is_comparison ? GV_ASPECT_BEFORE : GV_ASPECT_SELF,
                               is_comparison ? GV_ASPECT_AFTER : GV_ASPECT_INCLUSIVE };

  if (has_two)
    {
      gtk_widget_add_css_class (attach (
          grid, is_comparison ? _("Before") : tree->scope->hides_any ? _("With Hidden") : _("Self"), 1, 0),
          "dim-label");
      gtk_widget_add_css_class (attach (grid, is_comparison ? _("After") : _("Total"), 2, 0), "dim-label");
    }

  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const GvMetric *metric = gv_profile_get_metric (profile, i);

      gtk_widget_set_tooltip_text (attach (grid, metric->title, 0, (int) i + 1), metric->explanation);
      for (int side = !has_two; side < 2; side++)
        {
          g_autofree char *text = format_with_share (tree, node, (GvColumn){ aspects[side], metric });

          attach (grid, text, side + 1, (int) i + 1);
        }
    }
  return GTK_WIDGET (grid);
}
