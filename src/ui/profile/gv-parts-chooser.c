/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/profile/gv-parts-chooser.h"

#include "core/names/gv-name.h"

#include <glib/gi18n.h>

#define MAX_REASON_CHARACTERS 32

static void
on_toggled (GtkCheckButton *button, GvDocument *document)
{
  GtkWidget *list = gtk_widget_get_parent (GTK_WIDGET (button));
  GByteArray *flags = g_byte_array_new ();
  GvQuery *query = gv_document_edit (document);

  for (GtkWidget *child = gtk_widget_get_first_child (list); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_CHECK_BUTTON (child))
      g_byte_array_append (flags, &(guint8){ gtk_check_button_get_active (GTK_CHECK_BUTTON (child)) }, 1);

  g_clear_pointer (&query->parts, g_bytes_unref);
  query->parts = g_byte_array_free_to_bytes (flags);
}

static void
on_choose_all (GtkButton *button, GtkWidget *list)
{
  for (GtkWidget *child = gtk_widget_get_first_child (list); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_CHECK_BUTTON (child))
      gtk_check_button_set_active (GTK_CHECK_BUTTON (child),
                                   gtk_widget_get_prev_sibling (GTK_WIDGET (button)) == NULL);
}

static char *
name_part (const GvProfile *profile, gsize index)
{
  const GvPart *part = &profile->calls.parts.data[index];
  g_autofree char *number = gv_format_count (part->number != 0 ? part->number : index + 1);
  g_autofree char *thread = gv_format_count (part->thread);
  g_autofree char *reason =
      gv_text_abridge (gv_profile_get_string (profile, part->reason), MAX_REASON_CHARACTERS);
  g_autofree char *name = part->thread != 0 ? g_strdup_printf (_("Part %s, thread %s"), number, thread)
                                            : g_strdup_printf (_("Part %s"), number);

  return *reason != '\0' ? g_strdup_printf ("%s (%s)", name, reason) : g_steal_pointer (&name);
}

static GtkWidget *
make_list (GvDocument *document)
{
  const GvScope *scope = gv_document_get_scope (document);
  const GvProfile *profile = scope->profile;
  const GvMetric *metric = gv_document_get_metric (document);
  GtkGrid *list = g_object_new (GTK_TYPE_GRID, "column-spacing", 18, "margin-end", 12, NULL);
  GvCost totals[GV_MAX_COLUMNS];

  gv_profile_sum_costs (profile, GV_NONE, NULL, totals);
  for (gsize i = 0; i < profile->calls.parts.len; i++)
    {
      GvFigure cost = gv_metric_read (metric, profile->calls.part_costs.data + i * profile->n_columns);
      g_autofree char *name = name_part (profile, i);
      g_autofree char *amount = gv_figure_format (cost, metric->unit);
      g_autofree char *share = gv_format_share ((double) cost.value, (double) gv_metric_sum (metric, totals));
      GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", name, "active",
                                       gv_scope_has_part (scope, i), "hexpand", TRUE, NULL);

      g_signal_connect_object (check, "toggled", G_CALLBACK (on_toggled), document, 0);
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
  const char *const choices[] = { _("All"), _("None") };
  GtkWidget *list = make_list (document);
  GtkBox *buttons = g_object_new (GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    {
      GtkWidget *button = gtk_button_new_with_label (choices[i]);

      g_signal_connect_object (button, "clicked", G_CALLBACK (on_choose_all), list, 0);
      gtk_box_append (buttons, button);
    }

  gtk_box_append (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                                     GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                                     320, NULL));
  gtk_box_append (box, GTK_WIDGET (buttons));
  return GTK_WIDGET (box);
}
