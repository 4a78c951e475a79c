/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/profile/gv-parts-chooser.h"

#include "query/gv-result-text.h"

#include <glib/gi18n.h>

typedef struct
{
  GvDocument *document;
  GPtrArray *checks; /* a GtkCheckButton for each part */
} Chooser;

static void
chooser_free (gpointer data, GObject *widget)
{
  g_autofree Chooser *self = data;

  g_object_unref (self->document);
  g_ptr_array_unref (self->checks);
}

static void
on_toggled (Chooser *self)
{
  GvQuery *query = gv_document_edit (self->document);
  guint8 *flags = g_new (guint8, self->checks->len);

  for (guint i = 0; i < self->checks->len; i++)
    flags[i] = gtk_check_button_get_active (self->checks->pdata[i]);
  g_clear_pointer (&query->parts, g_bytes_unref);
  query->parts = g_bytes_new_take (flags, self->checks->len);
}

static void
on_choose_all (Chooser *self)
{
  for (guint i = 0; i < self->checks->len; i++)
    gtk_check_button_set_active (self->checks->pdata[i], TRUE);
}

static void
on_choose_none (Chooser *self)
{
  for (guint i = 0; i < self->checks->len; i++)
    gtk_check_button_set_active (self->checks->pdata[i], FALSE);
}

static GtkWidget *
make_list (Chooser *self)
{
  const GvScope *scope = gv_document_get_scope (self->document);
  const GvProfile *profile = scope->profile;
  const GvMetric *metric = gv_document_get_metric (self->document);
  GtkGrid *list = g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "margin-end", 12, NULL);
  GvCost totals[GV_MAX_COLUMNS];

  gv_profile_sum_costs (profile, GV_NONE, NULL, totals);
  for (gsize i = 0; i < profile->calls.parts.len; i++)
    {
      GvFigure cost = gv_metric_read (metric, profile->calls.part_costs.data + i * profile->n_columns);
      g_autofree char *name = gv_part_dup_title (profile, i);
      g_autofree char *amount = gv_figure_format (cost, metric->unit);
      g_autofree char *share = gv_format_share ((double) cost.value, (double) gv_metric_sum (metric, totals));
      GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", name, "active",
                                       gv_scope_has_part (scope, i), "hexpand", TRUE, NULL);

      g_ptr_array_add (self->checks, check);
      g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_toggled), self);
      gtk_grid_attach (list, check, 0, (int) i, 1, 1);
      gtk_grid_attach (list, g_object_new (GTK_TYPE_LABEL, "label", amount, "xalign", 1.0, NULL), 1, (int) i,
                       1, 1);
      gtk_grid_attach (list, g_object_new (GTK_TYPE_LABEL, "label", share, "xalign", 1.0, NULL), 2, (int) i,
                       1, 1);
    }
  gtk_widget_add_css_class (GTK_WIDGET (list), "numeric");
  return GTK_WIDGET (list);
}

GtkWidget *
gv_parts_chooser_new (GvDocument *document)
{
  Chooser *self = g_new (Chooser, 1);
  GtkWidget *all = gtk_button_new_with_label (_("All"));
  GtkWidget *none = gtk_button_new_with_label (_("None"));
  GtkBox *buttons = g_object_new (GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));

  *self = (Chooser){ g_object_ref (document), g_ptr_array_new () };
  g_object_weak_ref (G_OBJECT (box), chooser_free, self);
  g_signal_connect_swapped (all, "clicked", G_CALLBACK (on_choose_all), self);
  g_signal_connect_swapped (none, "clicked", G_CALLBACK (on_choose_none), self);
  gtk_box_append (buttons, all);
  gtk_box_append (buttons, none);

  gtk_box_append (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", make_list (self), "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                                     320, NULL));
  gtk_box_append (box, GTK_WIDGET (buttons));
  return GTK_WIDGET (box);
}
