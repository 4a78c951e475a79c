/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The menus of the header bar. Each is made when it is opened, which keeps them off the way to the first
 * frame. */

#include "config.h"

#include "ui/window/gv-window-private.h"

#include "formats/gv-load.h"
#include "ui/gv-menus.h"

#include <glib/gi18n.h>

#define MAX_RECENT 12

void
gv_window_add_to_recent (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  GtkRecentData data = { .mime_type = "text/plain", .app_name = "Grindview", .app_exec = "grindview %u" };

  /* A pipe cannot be opened again. */
  if (!g_str_has_prefix (uri, "file:///dev/") && !g_str_has_prefix (uri, "file:///proc/"))
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_visits (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

static void
append_file (GMenu *menu, GFile *file, const char *action, GVariant *target)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = gv_file_dup_display_name (file);
  g_autofree char *folder_name = folder != NULL ? gv_file_dup_display_name (folder) : NULL;
  g_autofree char *text = g_strjoin (" – ", name, folder_name, NULL);
  g_autofree char *label = gv_menu_escape (text);

  gv_menu_append_with_target (menu, label, action, target);
}

static void
make_recent_menu (GtkMenuButton *button, gpointer user_data)
{
  g_autolist (GtkRecentInfo) items =
      g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_visits);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (GList *item = items; item != NULL && g_menu_model_get_n_items (G_MENU_MODEL (menu)) < MAX_RECENT;
       item = item->next)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (gtk_recent_info_get_uri (item->data));

      if (gtk_recent_info_has_application (item->data, "Grindview") &&
          (!gtk_recent_info_is_local (item->data) || gtk_recent_info_exists (item->data)))
        append_file (menu, file, "win.open-uri", g_variant_new_string (gtk_recent_info_get_uri (item->data)));
    }

  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) == 0)
    g_menu_append (menu, _("No Recent Profiles"), "win.none");
  gv_menu_button_set_model (button, G_MENU_MODEL (menu));
}

static void
make_compare_menu (GtkMenuButton *button, gpointer user_data)
{
  GvWindow *self = user_data;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) tabs = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();
  GvDocument *document;

  for (int i = 0; (document = gv_window_get_nth_document (self, i)) != NULL; i++)
    if (document != gv_window_get_document (self) && gv_document_get_own_run (document) != NULL)
      append_file (tabs, gv_document_get_file (document), "win.compare-with-tab", g_variant_new_int32 (i));
  g_menu_append (tabs, _("_Choose a File…"), "win.compare-with-file");
  g_menu_append_section (menu, _("Compare with the Run Before"), G_MENU_MODEL (tabs));

  g_menu_append (others, _("_Swap"), "view.swap");
  g_menu_append (others, _("Stop _Comparing"), "view.stop-comparing");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (others));
  gv_menu_button_set_model (button, G_MENU_MODEL (menu));
}

static void
make_main_menu (GtkMenuButton *button, gpointer user_data)
{
  gv_menu_button_set_model (button, GV_WINDOW (user_data)->main_menu);
}

void
gv_window_init_menus (GvWindow *self)
{
  gtk_menu_button_set_create_popup_func (self->recent_button, make_recent_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->compare_button, make_compare_menu, self, NULL);
  gtk_menu_button_set_create_popup_func (self->menu_button, make_main_menu, self, NULL);

  /* Alt and a digit picks a view, not a tab. */
  adw_tab_view_remove_shortcuts (self->tabs,
                                 ADW_TAB_VIEW_SHORTCUT_ALT_DIGITS | ADW_TAB_VIEW_SHORTCUT_ALT_ZERO |
                                     ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END);
}
