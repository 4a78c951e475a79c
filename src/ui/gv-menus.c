/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/gv-menus.h"

#include "core/names/gv-name.h"
#include "formats/gv-load.h"

#define MAX_LABEL_CHARACTERS 48
#define CONTEXT_MENU_KEY "gv-context-menu"

static gboolean
on_any_unmap (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (values);

  if (GTK_IS_POPOVER (widget) && gtk_widget_get_visible (widget))
    gtk_popover_popdown (GTK_POPOVER (widget));
  return TRUE;
}

void
gv_popovers_close_with_parents (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("unmap", GTK_TYPE_WIDGET), 0, on_any_unmap, NULL, NULL);
}

static GtkPopover *
ensure_context_menu (GtkWidget *parent)
{
  GtkWidget *popover = g_object_get_data (G_OBJECT (parent), CONTEXT_MENU_KEY);

  if (popover == NULL)
    {
      popover = gtk_popover_menu_new_from_model (NULL);
      g_object_set (popover, "halign", GTK_ALIGN_START, "has-arrow", FALSE, NULL);
      gtk_widget_set_parent (popover, parent);
      g_object_set_data (G_OBJECT (parent), CONTEXT_MENU_KEY, popover);
      g_signal_connect_object (parent, "destroy", G_CALLBACK (gtk_widget_unparent), popover,
                               G_CONNECT_SWAPPED);
    }
  return GTK_POPOVER (popover);
}

void
gv_context_menu_pop_up (GtkWidget *parent, double x, double y, GMenuModel *model)
{
  GtkPopover *popover = ensure_context_menu (parent);

  /* The keyboard can ask for the menu of a row that is scrolled far out of sight. */
  GdkRectangle point = { CLAMP ((int) x, 0, gtk_widget_get_width (parent) - 1),
                         CLAMP ((int) y, 0, gtk_widget_get_height (parent) - 1), 1, 1 };

  gtk_popover_popdown (popover);
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (popover), model);
  gtk_popover_set_pointing_to (popover, &point);
  gtk_popover_popup (popover);
}

void
gv_menu_button_set_model (GtkMenuButton *button, GMenuModel *model)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, gtk_popover_menu_new_from_model (NULL));
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (gtk_menu_button_get_popover (button)), model);
}

void
gv_menu_button_set_content (GtkMenuButton *button, GtkWidget *content)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, gtk_popover_new ());
  gtk_popover_set_child (gtk_menu_button_get_popover (button), content);
}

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

void
gv_menu_append_file (GMenu *menu, GFile *file, const char *action, GVariant *target)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = gv_file_dup_display_name (file);
  g_autofree char *folder_name = folder != NULL ? gv_file_dup_display_name (folder) : NULL;
  g_autofree char *text = g_strjoin (" – ", name, folder_name, NULL);
  g_autofree char *label = gv_menu_escape (text);

  gv_menu_append_with_target (menu, label, action, target);
}
