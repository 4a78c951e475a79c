/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/gv-recent-files.h"

#include "ui/gv-menus.h"

#include <glib/gi18n.h>

#define MAX_RECENT 12

void
gv_recent_files_add (GFile *file)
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

void
gv_recent_files_fill_menu (GtkMenuButton *button, gpointer user_data)
{
  g_autolist (GtkRecentInfo) items =
      g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_visits);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (GList *item = items; item != NULL && g_menu_model_get_n_items (G_MENU_MODEL (menu)) < MAX_RECENT;
       item = item->next)
    {
      const char *uri = gtk_recent_info_get_uri (item->data);
      g_autoptr (GFile) file = g_file_new_for_uri (uri);

      if (gtk_recent_info_has_application (item->data, "Grindview") &&
          (!gtk_recent_info_is_local (item->data) || gtk_recent_info_exists (item->data)))
        gv_menu_append_file (menu, file, "win.open-uris", g_variant_new_strv (&uri, 1));
    }

  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) == 0)
    g_menu_append (menu, _("No Recent Profiles"), "win.none");
  gv_menu_button_set_model (button, G_MENU_MODEL (menu));
}
