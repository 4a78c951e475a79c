/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/gv-window-private.h"

#include "ui/gv-dialogs.h"
#include "ui/window/gv-locations.h"

#include <glib/gi18n.h>

static GFile *
get_current_file (GvWindow *self)
{
  GvDocument *document = gv_window_get_document (self);

  return document != NULL ? gv_document_get_file (document) : NULL;
}

static void
on_files_to_open (gpointer self, GPtrArray *files, gpointer user_data)
{
  gv_window_open_files (self, files);
}

static void
choose_file (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gv_choose_profiles (widget, _("Open Profile"), TRUE, get_current_file (GV_WINDOW (widget)),
                                 on_files_to_open);
}

static void
open_uri (GtkWidget *widget, const char *name, GVariant *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  gv_window_open (GV_WINDOW (widget), file);
}

static void
open_example (GtkWidget *widget, const char *name, GVariant *example)
{
  g_autoptr (GFile) file =
      g_file_new_build_filename (gv_get_examples_folder (), g_variant_get_string (example, NULL), NULL);

  gv_window_open (GV_WINDOW (widget), file);
}

static void
close_tab (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GvWindow *self = GV_WINDOW (widget);
  AdwTabPage *page = adw_tab_view_get_selected_page (self->tabs);

  if (page != NULL)
    adw_tab_view_close_page (self->tabs, page);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
reload (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gv_document_reload (gv_window_get_document (GV_WINDOW (widget)));
}

static void
on_file_to_compare (gpointer self, GPtrArray *files, gpointer user_data)
{
  if (gv_window_get_document (self) != NULL)
    gv_document_compare (gv_window_get_document (self), files->pdata[0], NULL);
}

static void
compare_with_file (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gv_choose_profiles (widget, _("Choose the Run Before"), FALSE, get_current_file (GV_WINDOW (widget)),
                                 on_file_to_compare);
}

static void
compare_with_tab (GtkWidget *widget, const char *name, GVariant *index)
{
  GvDocument *document = gv_window_get_document (GV_WINDOW (widget));
  GvDocument *other = gv_window_get_nth_document (GV_WINDOW (widget), g_variant_get_int32 (index));

  if (document != NULL && other != NULL && gv_document_get_own_run (other) != NULL)
    gv_document_compare (document, NULL, gv_document_get_own_run (other));
}

static void
compare (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GvWindow *self = GV_WINDOW (widget);

  if (adw_tab_view_get_n_pages (self->tabs) > 1)
    gtk_menu_button_popup (self->compare_button);
  else
    compare_with_file (widget, name, NULL);
}

static void
on_recorded (GvWindow *self, GFile *profile, GFile *previous)
{
  GvDocument *document = gv_window_open (self, profile);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.run-again", TRUE);
  if (previous != NULL && g_file_query_exists (previous, NULL))
    gv_document_compare (document, previous, NULL);
}

static void
record (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GvWindow *self = GV_WINDOW (widget);

  if (self->record_dialog == NULL)
    {
      self->record_dialog = gv_record_dialog_new (GTK_WINDOW (self));
      g_signal_connect_object (self->record_dialog, "recorded", G_CALLBACK (on_recorded), self,
                               G_CONNECT_SWAPPED);
    }

  if (g_str_equal (name, "win.run-again"))
    gv_record_dialog_run_again (self->record_dialog);
  else
    gtk_window_present (GTK_WINDOW (self->record_dialog));
}

static void
show_shortcuts (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (GV_RESOURCE_PATH "/gv-shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "help_overlay"));

  gtk_window_set_transient_for (window, GTK_WINDOW (widget));
  gtk_window_present (window);
}

static void
show_help (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autoptr (GAppLaunchContext) context =
      G_APP_LAUNCH_CONTEXT (gdk_display_get_app_launch_context (gtk_widget_get_display (widget)));

  if (!g_app_info_launch_default_for_uri (gv_get_help_uri (), context, NULL))
    gv_show_error (widget, _("Could Not Open the Help"),
                              _("The manual needs GNOME’s help viewer. Install the package “yelp”."));
}

static void
show_about (GtkWidget *widget, const char *name, GVariant *parameter)
{
  adw_show_about_window (GTK_WINDOW (widget), "application-name", "Grindview", "application-icon", GV_APP_ID,
                         "version", GV_VERSION, "comments",
                         _("Explore DHAT, Massif and Callgrind profiles"), "license-type",
                            GTK_LICENSE_GPL_3_0, NULL);
}

static void
quit (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_window_close (GTK_WINDOW (widget));
}

static const struct
{
  const char *name;
  const char *parameter;
  GtkWidgetActionActivateFunc activate;
} actions[] = {
  { "win.open", NULL, choose_file },
  { "win.open-uri", "s", open_uri },
  { "win.open-example", "s", open_example },
  { "win.close-tab", NULL, close_tab },
  { "win.reload", NULL, reload },
  { "win.compare", NULL, compare },
  { "win.compare-with-file", NULL, compare_with_file },
  { "win.compare-with-tab", "i", compare_with_tab },
  { "win.record", NULL, record },
  { "win.run-again", NULL, record },
  { "win.shortcuts", NULL, show_shortcuts },
  { "win.help", NULL, show_help },
  { "win.about", NULL, show_about },
  { "win.quit", NULL, quit },
};

/* They apply only if the widget with the focus has no use for the key: an entry keeps Delete and Ctrl+C. */
static const struct
{
  const char *trigger;
  const char *action;
  const char *target;
} shortcuts[] = {
  { "<Control>o", "win.open" },
  { "<Control>w", "win.close-tab" },
  { "<Control>q", "win.quit" },
  { "<Control>n", "win.record" },
  { "<Control><Shift>r", "win.run-again" },
  { "F5|<Control>r", "win.reload" },
  { "<Control>d", "win.compare" },
  { "<Control>question", "win.shortcuts" },
  { "F1", "win.help" },
  { "<Control>f", "view.find" },
  { "<Control>l", "view.my-code" },
  { "<Control>e", "view.open-editor" },
  { "<Control>c", "view.copy" },
  { "<Control>z", "view.undo" },
  { "F9", "view.details" },
  { "Delete", "view.hide-selected" },
  { "<Alt>Left", "view.back" },
  { "<Alt>Right", "view.forward" },
  { "<Control>period", "view.sort-by-next" },
  { "<Control>comma", "view.sort-by-previous" },
  { "<Control>plus|<Control>equal|asterisk", "view.expand-all" },
  { "<Control>minus|slash", "view.collapse-all" },
  { "<Alt>1", "view.page", "list" },
  { "<Alt>2", "view.page", "tree" },
  { "<Alt>3", "view.page", "flame" },
  { "<Alt>4", "view.page", "graph" },
};

void
gv_window_class_install_actions (GtkWidgetClass *widget_class)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, actions[i].parameter,
                                     actions[i].activate);

  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    {
      g_autoptr (GtkShortcut) shortcut =
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i].trigger),
                            gtk_named_action_new (shortcuts[i].action));

      if (shortcuts[i].target != NULL)
        gtk_shortcut_set_arguments (shortcut, g_variant_new_string (shortcuts[i].target));
      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
}
