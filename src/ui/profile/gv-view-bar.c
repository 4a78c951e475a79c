/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/profile/gv-view-bar.h"

#include "analysis/gv-summary.h"
#include "core/names/gv-name.h"
#include "formats/gv-presets.h"
#include "ui/gv-menus.h"

#include <glib/gi18n.h>

#define MAX_METRIC_CHARACTERS 28

struct _GvViewBar
{
  GtkBox parent_instance;

  GtkWidget *list_switch;
  GtkWidget *direction_switch;
  GtkWidget *history_buttons;
  GtkWidget *snapshot_box;
  GtkLabel *snapshot_label;
  GtkLabel *preset_label;
  GtkMenuButton *metric_button;
  GtkMenuButton *options_button;
  GMenuModel *tree_section;

  GvDocument *document;
  GMenuModel *columns;
};

G_DEFINE_FINAL_TYPE (GvViewBar, gv_view_bar, GTK_TYPE_BOX)

static void
append_choice (GMenu *menu, const char *title, const char *action, const char *id)
{
  g_autofree char *label = gv_menu_escape (title);

  gv_menu_append_with_target (menu, label, action, g_variant_new_string (id));
}

static void
make_metric_menu (GtkMenuButton *button, gpointer user_data)
{
  const GvResult *shown = gv_document_get_result (GV_VIEW_BAR (user_data)->document);
  const GvProfile *profile = shown->runs[GV_AFTER]->profile;
  const GvProfile *other = shown->runs[GV_BEFORE] != NULL ? shown->runs[GV_BEFORE]->profile : profile;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < profile->metrics->len; i++)
    {
      const GvMetric *metric = gv_profile_get_metric (profile, i);

      if (gv_profile_can_compare (other, metric))
        append_choice (menu, metric->title, "view.metric", metric->id);
    }
  gv_menu_button_set_model (button, G_MENU_MODEL (menu));
}

static void
append_groupings (GMenu *menu, const GvProfile *profile)
{
  const char *const titles[] = {
    [GV_GROUP_BY_CONTEXT] = profile->calls.has_contexts
    ? _("Function and Callers")
    : _("Function"), [GV_GROUP_BY_FUNCTION] =
                          _("Function"), [GV_GROUP_BY_NAME] =
                                              _("Function Name"),
                                                 [GV_GROUP_BY_CLASS] =
                                                     _("Class"), [GV_GROUP_BY_FILE] =
                                                                      _("File"), [GV_GROUP_BY_OBJECT] =
                                                                                      _("Object"),
                                                                      };
  g_autoptr (GMenu) groupings = g_menu_new ();

  for (GvGrouping grouping = 0; grouping < G_N_ELEMENTS (titles); grouping++)
    if (grouping != GV_GROUP_BY_FUNCTION || profile->calls.has_contexts)
      append_choice (groupings, titles[grouping], "view.grouping", gv_grouping_get_ids ()[grouping]);
  g_menu_append_submenu (menu, _("_Group By"), G_MENU_MODEL (groupings));
}

static void
append_presets (GMenu *menu, const GvProfile *profile)
{
  g_autoptr (GMenu) presets = g_menu_new ();

  append_choice (presets, C_ ("preset", "None"), "view.preset", "");
  for (const GvPreset *preset = gv_preset_list (); preset->id != NULL; preset++)
    if (gv_preset_is_available (preset, profile))
      append_choice (presets, _(preset->title), "view.preset", preset->id);
  if (g_menu_model_get_n_items (G_MENU_MODEL (presets)) > 1)
    g_menu_append_submenu (menu, _("_Presets"), G_MENU_MODEL (presets));
}

static void
make_options_menu (GtkMenuButton *button, gpointer user_data)
{
  GvViewBar *self = user_data;
  const GvResult *shown = gv_document_get_result (self->document);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (shown->query.view->is_table)
    g_menu_append_submenu (menu, _("_Columns"), self->columns);
  append_groupings (menu, shown->runs[GV_AFTER]->profile);
  if (!gv_tree_is_comparison (shown->tree))
    append_presets (menu, shown->runs[GV_AFTER]->profile);
  g_menu_append_section (menu, NULL, self->tree_section);
  gv_menu_button_set_model (button, G_MENU_MODEL (menu));
}

static void
show_snapshot (GvViewBar *self, const GvProfile *profile, guint32 snapshot)
{
  g_autofree char *title = gv_snapshot_dup_title (profile, snapshot);
  g_autofree char *figures = gv_snapshot_dup_figures (profile, snapshot);

  gtk_label_set_text (self->snapshot_label, title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->snapshot_label), figures);
}

static void
on_document_changed (GvViewBar *self, guint changes)
{
  const GvResult *shown = gv_document_get_result (self->document);
  const GvProfile *profile = shown->runs[GV_AFTER]->profile;
  const GvView *view = shown->query.view;
  gboolean is_nested = gv_tree_kind_is_nested (view->tree);
  g_autofree char *metric = NULL;

  if (!(changes & (GV_CHANGE_TREE | GV_CHANGE_METRIC)))
    return;

  gtk_widget_set_visible (self->list_switch,
                          view->is_table && !is_nested && gv_profile_has (profile, GV_HAS_STACKS));
  gtk_widget_set_visible (self->direction_switch, is_nested);
  gtk_widget_set_visible (self->history_buttons, gv_profile_has (profile, GV_HAS_CALLS));
  gtk_widget_set_visible (self->snapshot_box, gv_profile_has (profile, GV_HAS_TIMELINE));
  if (gv_profile_has (profile, GV_HAS_TIMELINE))
    show_snapshot (self, profile, shown->tree->snapshot);

  gtk_label_set_text (self->preset_label, shown->tree->preset != NULL ? _(shown->tree->preset->title) : "");
  metric = gv_text_abridge (shown->metric->title, MAX_METRIC_CHARACTERS);
  gtk_menu_button_set_label (self->metric_button, metric);
  gtk_widget_set_sensitive (GTK_WIDGET (self->metric_button), profile->metrics->len > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->metric_button), !gv_profile_has (profile, GV_HAS_TIMELINE));
}

static void
gv_view_bar_finalize (GObject *object)
{
  GvViewBar *self = GV_VIEW_BAR (object);

  g_clear_object (&self->document);
  g_clear_object (&self->columns);

  G_OBJECT_CLASS (gv_view_bar_parent_class)->finalize (object);
}

static void
gv_view_bar_class_init (GvViewBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gv_view_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, GV_RESOURCE_PATH "/gv-view-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, list_switch);
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, direction_switch);
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, snapshot_box);
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, snapshot_label);
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, preset_label);
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, metric_button);
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, options_button);
  gtk_widget_class_bind_template_child (widget_class, GvViewBar, tree_section);
}

static void
gv_view_bar_init (GvViewBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->metric_button, make_metric_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->options_button, make_options_menu, self, NULL);
}

void
gv_view_bar_set_document (GvViewBar *self, GvDocument *document, GMenuModel *columns)
{
  g_return_if_fail (self->document == NULL && gv_document_get_result (document) != NULL);

  self->document = g_object_ref (document);
  self->columns = g_object_ref (columns);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, GV_CHANGE_TREE);
}
