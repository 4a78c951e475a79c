#include "config.h"

#include "ui/gv-scope-bar.h"

#include "analysis/gv-system-code.h"
#include "ui/gv-menus.h"
#include "ui/gv-parts-chooser.h"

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

static void
add_rule (GMenu *menu, GString *names, const char *rule, gboolean is_exception)
{
  g_autofree char *name = gv_rule_dup_label (rule);
  g_autofree char *escaped = gv_menu_escape (name);
  g_autofree char *label = g_strdup_printf (is_exception ? _("Hide “%s” Again") : _("Show “%s”"), escaped);

  gv_menu_append_with_target (menu, label, is_exception ? "view.forget" : "view.show",
                              g_variant_new_string (rule));
  if (!is_exception)
    g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", name);
}

static void
add_wrappers (GMenu *menu, GString *names, const GvScope *scope)
{
  const guint8 *owners = gv_get_owners (scope->profile);
  guint n_added = 0;

  for (guint32 function = 0; function < scope->profile->functions.len && n_added < MAX_WRAPPERS; function++)
    if (owners[function] == GV_OWNER_WRAPPER && scope->hidden[function])
      {
        g_autofree char *rule = gv_rule_new (GV_RULE_FUNCTION, scope->profile, function);

        add_rule (menu, names, rule, FALSE);
        n_added++;
      }
}

static void
show_hidden (GvScopeBar *self, const GvPresentation *shown)
{
  const GvFilter *filter = &shown->state.filter;
  g_autoptr (GString) names = g_string_new (filter->my_code ? _("system code") : "");
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autofree char *text = NULL;

  if (filter->my_code)
    add_wrappers (menu, names, shown->scopes[GV_AFTER]);
  for (guint i = 0; shown->active_rules[i] != NULL; i++)
    add_rule (menu, names, shown->active_rules[i], FALSE);
  for (guint i = 0; filter->my_code && filter->shown[i] != NULL; i++)
    add_rule (menu, names, filter->shown[i], TRUE);

  text = names->len > 0 ? g_strdup_printf (_("Hidden: %s"), names->str) : g_strdup (_("Nothing is hidden"));
  gtk_label_set_text (self->hidden_label, text);
  g_object_set_data_full (G_OBJECT (self->restore_button), "gv-menu", g_object_ref (menu), g_object_unref);
  gtk_widget_set_visible (GTK_WIDGET (self->restore_button),
                          g_menu_model_get_n_items (G_MENU_MODEL (menu)) > 0);
}

static void
show_parts (GvScopeBar *self, const GvPresentation *shown)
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
make_restore_menu (GtkMenuButton *button, gpointer user_data)
{
  gv_menu_button_set_model (button, g_object_get_data (G_OBJECT (button), "gv-menu"));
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
      show_hidden (self, gv_document_get_presentation (self->document));
      show_parts (self, gv_document_get_presentation (self->document));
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
  gtk_menu_button_set_create_popup_func (self->restore_button, make_restore_menu, NULL, NULL);
  gtk_menu_button_set_create_popup_func (self->parts_button, make_parts_chooser, self, NULL);
}

void
gv_scope_bar_set_document (GvScopeBar *self, GvDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  on_document_changed (self, GV_CHANGE_SCOPE);
}
