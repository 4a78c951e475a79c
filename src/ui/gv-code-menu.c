#include "config.h"

#include "ui/gv-code-menu.h"

#include "analysis/gv-system-code.h"
#include "core/gv-name.h"

#include <glib/gi18n.h>

#define MAX_LABEL_CHARACTERS 48

char *
gv_menu_escape (const char *text)
{
  g_autofree char *start = gv_text_abridge (text, MAX_LABEL_CHARACTERS);
  GString *escaped = g_string_new (start);

  g_string_replace (escaped, "_", "__", 0);
  return g_string_free (escaped, FALSE);
}

void
gv_menu_append_with_target (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
append_rules (GMenu *menu, const GvProfile *profile, guint32 function, gboolean hides)
{
  static const char *const prefixes[] = { GV_RULE_FUNCTION, GV_RULE_FILE, GV_RULE_OBJECT };
  g_autoptr (GMenu) section = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      g_autofree char *rule = gv_rule_new (prefixes[i], profile, function);
      g_autofree char *name = rule != NULL ? gv_rule_dup_label (rule) : NULL;
      g_autofree char *escaped = name != NULL ? gv_menu_escape (name) : NULL;
      g_autofree char *label = NULL;

      if (rule == NULL)
        continue;
      if (hides)
        label = g_strdup_printf (i == 0 ? _("Hide Function “%s”")
                                        : i == 1
                                 ? _("Hide File “%s”")
                                 : _("Hide Object “%s”"), escaped);
      else
        label = g_strdup_printf (i == 0 ? _("Always Show Function “%s”")
                                        : i == 1
                                 ? _("Always Show File “%s”")
                                 : _("Always Show Object “%s”"), escaped);
      gv_menu_append_with_target (section, label, hides ? "view.hide" : "view.show",
                                  g_variant_new_string (rule));
    }
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

static gboolean
remove_popover (gpointer popover)
{
  if (gtk_widget_get_parent (popover) != NULL)
    gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* An item activates after the menu has closed, and needs its parent to find the action. */
static void
on_closed (GtkPopover *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, remove_popover, g_object_ref (popover), g_object_unref);
}

void
gv_code_menu_pop_up (GtkWidget *parent, double x, double y, const GvScope *scope, guint32 function,
                     GMenuModel *extra)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GtkWidget *popover;

  if (extra != NULL)
    g_menu_append_section (menu, NULL, extra);
  if (!scope->hidden[function])
    append_rules (menu, scope->profile, function, TRUE);
  if (scope->hidden[function] || gv_get_owners (scope->profile)[function] != GV_OWNER_USER)
    append_rules (menu, scope->profile, function, FALSE);

  popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  gtk_widget_set_parent (popover, parent);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
  g_signal_connect_object (parent, "unmap", G_CALLBACK (remove_popover), popover, G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (popover));
}
