/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/details/gv-source-editor.h"

#include "core/gv-error.h"

#include <glib/gi18n.h>

#define PLAIN_TEXT "text/plain"

static gboolean
edits_text (GAppInfo *app)
{
  const char **types = g_app_info_get_supported_types (app);

  return types != NULL && g_strv_contains (types, PLAIN_TEXT);
}

/* The default for a script may be its interpreter, and a profile must not get anything run. */
static GAppInfo *
find_editor (const char *path)
{
  g_autofree char *type = g_content_type_guess (path, NULL, 0, NULL);
  g_autoptr (GAppInfo) app = g_app_info_get_default_for_type (type, FALSE);

  if (app != NULL && edits_text (app))
    return g_steal_pointer (&app);
  return g_app_info_get_default_for_type (PLAIN_TEXT, FALSE);
}

gboolean
gv_source_editor_open (GtkWidget *widget, const char *path, GError **error)
{
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (widget));
  g_autoptr (GAppInfo) editor = find_editor (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (editor == NULL)
    return gv_fail (error, GV_ERROR_UNAVAILABLE, _("No text editor is installed."));
  return g_app_info_launch (editor, &(GList){ file }, G_APP_LAUNCH_CONTEXT (context), error);
}
