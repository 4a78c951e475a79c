/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/profile/gv-scope-bar.h"

#include "analysis/ownership/gv-owners.h"
#include "model/gv-hiding.h"
#include "ui/gv-menus.h"
#include "ui/profile/gv-parts-chooser.h"

#include <glib/gi18n.h>

#define MAX_WRAPPERS 8

struct _GvScopeBar
{
  GtkBox parent_instance;

  GtkLabel *hidden_label;
  GtkMenuButton *restore_button;
  GtkMenuButton *parts_button;

  GvDocument *document;
};

G_DEFINE_FINAL_TYPE (GvScopeBar, gv_scope_bar, GTK_TYPE_BOX)

/* The rules for what is hidden in the profile besides system code. */
static GStrv
list_hidden (const GvResult *shown)
{
  const GvScope *scope = shown->scopes[GV_AFTER];
  const guint8 *owners = gv_scope_get_owners (scope);
  g_autoptr (GStrvBuilder) rules = g_strv_builder_new ();
  guint n_left = shown->query.filter.my_code ? MAX_WRAPPERS : 0;

  for (guint32 function = 0; function < scope->profile->functions.len && n_left > 0; function++)
    if (owners[function] == GV_OWNER_WRAPPER && scope->hidden[function])
      {
        g_autofree char *rule = gv_rule_new (GV_RULE_FUNCTION, scope->profile, function);

        if (rule != NULL && !g_strv_contains ((const char *const *) shown->active_rules, rule))
          g_strv_builder_add (rules, rule);
        n_left--;
      }
  g_strv_builder_addv (rules, (const char **) shown->active_rules);
  return g_strv_builder_end (rules);
}

static const char *
name_system_code (const GvScope *scope)
{
  const guint8 *owners = gv_scope_get_owners (scope);

  for (guint32 function = 0; function < scope->profile->functions.len; function++)
    if (owners[function] == GV_OWNER_SHOWN_LIBRARY && !scope->hidden[function])
      return _("system code other than libraries");
  return _("system code");
}

static void
show_hidden (GvScopeBar *self, const GvResult *shown)
{
  const GvFilter *filter = &shown->query.filter;
  g_autoptr (GString) names =
      g_string_new (filter->my_code ? name_system_code (shown->scopes[GV_AFTER]) : "");
  g_auto (GStrv) hidden = list_hidden (shown);
  g_autofree char *text = NULL;

  for (guint i = 0; hidden[i] != NULL; i++)
    {
      g_autofree char *name = gv_rule_dup_label (hidden[i]);

      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", name);
    }

  text = names->len > 0 ? g_strdup_printf (_("Hidden: %s"), names->str) : g_strdup (_("Nothing is hidden"));
  gtk_label_set_text (self->hidden_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->restore_button),
                          hidden[0] != NULL || (filter->my_code && filter->shown[0] != NULL));
}

static void
show_parts (GvScopeBar *self, const GvResult *shown)
{
  const GvScope *scope = shown->scopes[GV_AFTER];
  guint n_parts = (guint) scope->profile->calls.parts.len;
  g_autofree char *label = NULL;
  guint n_chosen = 0;

  for (guint part = 0; part < n_parts; part++)
    n_chosen += gv_scope_has_part (scope, part);

  label = g_strdup_printf (ngettext ("%u of %u Part", "%u of %u Parts", n_parts), n_chosen, n_parts);
  gtk_menu_button_set_label (self->parts_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->parts_button), n_parts > 1 && !scope->is_matched);
}

static void
add_item (GMenu *menu, const char *rule, gboolean is_exception, const char *action)
{
  g_autofree char *name = gv_rule_dup_label (rule);
  g_autofree char *escaped = gv_menu_escape (name);
  g_autofree char *label = g_strdup_printf (is_exception ? _("Hide “%s” Again") : _("Show “%s”"), escaped);

  gv_menu_append_with_target (menu, label, action, g_variant_new_string (rule));
}

static void
make_restore_menu (GtkMenuButton *button, gpointer user_data)
{
  GvDocument *document = GV_SCOPE_BAR (user_data)->document;
  const GvResult *shown = gv_document_get_result (document);
  const char *program = gv_document_get_own_run (document)->program;
  g_autoptr (GVariant) rules = gv_rules_read (gv_document_get_settings (document));
  g_auto (GStrv) hidden = list_hidden (shown);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) common = g_menu_new ();

  for (guint i = 0; hidden[i] != NULL; i++)
    if (g_strv_contains ((const char *const *) shown->active_rules, hidden[i]) &&
        gv_rules_get_reach (rules, program, hidden[i]) == GV_ALL_PROGRAMS)
      add_item (common, hidden[i], FALSE, "view.show-everywhere");
    else
      add_item (menu, hidden[i], FALSE, "view.show");
  for (char **rule = shown->query.filter.shown; shown->query.filter.my_code && *rule != NULL; rule++)
    add_item (gv_rules_get_reach (rules, program, *rule) == GV_ALL_PROGRAMS ? common : menu, *rule, TRUE,
              "view.forget");

  if (g_menu_model_get_n_items (G_MENU_MODEL (common)) > 0)
    g_menu_append_section (menu, _("In All Programs"), G_MENU_MODEL (common));
  gv_menu_button_set_model (button, G_MENU_MODEL (menu));
}

static void
make_parts_chooser (GtkMenuButton *button, gpointer user_data)
{
  gv_menu_button_set_content (button, gv_parts_chooser_new (GV_SCOPE_BAR (user_data)->document));
}

static void
on_document_changed (GvScopeBar *self, guint changes)
{
  if (changes & GV_CHANGE_RUNS)
    gtk_menu_button_popdown (self->parts_button);
  if (changes & GV_CHANGE_SCOPE)
    {
      show_hidden (self, gv_document_get_result (self->document));
      show_parts (self, gv_document_get_result (self->document));
    }
}

static void
gv_scope_bar_finalize (GObject *object)
{
  g_clear_object (&GV_SCOPE_BAR (object)->document);

  G_OBJECT_CLASS (gv_scope_bar_parent_class)->finalize (object);
}

static void
gv_scope_bar_class_init (GvScopeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gv_scope_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, GV_RESOURCE_PATH "/gv-scope-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, GvScopeBar, hidden_label);
  gtk_widget_class_bind_template_child (widget_class, GvScopeBar, restore_button);
  gtk_widget_class_bind_template_child (widget_class, GvScopeBar, parts_button);
}

static void
gv_scope_bar_init (GvScopeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->restore_button, make_restore_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->parts_button, make_parts_chooser, self, NULL);
}

void
gv_scope_bar_set_document (GvScopeBar *self, GvDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, GV_CHANGE_SCOPE);
}
