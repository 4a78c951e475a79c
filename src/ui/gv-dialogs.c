/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/gv-dialogs.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *owner;
  GvFilesChosenFunc chosen;
  gpointer user_data;
} Request;

static void
on_response (GtkFileChooser *chooser, int response, Request *request)
{
  g_autoptr (GListModel) picked =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; picked != NULL && i < g_list_model_get_n_items (picked); i++)
    g_ptr_array_add (files, g_list_model_get_item (picked, i));
  if (files->len > 0 && request->owner != NULL && gtk_widget_get_root (request->owner) != NULL)
    request->chosen (request->owner, files, request->user_data);

  g_clear_weak_pointer (&request->owner);
  g_free (request);
  g_object_unref (chooser);
}

void
gv_run_file_chooser (GtkFileChooserNative *chooser, GtkWidget *owner, GvFilesChosenFunc chosen,
                     gpointer user_data)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ NULL, chosen, user_data };
  g_set_weak_pointer (&request->owner, owner);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), request);
  gtk_native_dialog_set_transient_for (GTK_NATIVE_DIALOG (chooser), GTK_WINDOW (gtk_widget_get_root (owner)));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
gv_choose_file (GtkWidget *owner, GtkFileChooserAction action, GvFilesChosenFunc chosen, const char *title,
                const char *accept_label)
{
  gv_run_file_chooser (gtk_file_chooser_native_new (title, NULL, action, accept_label, NULL), owner, chosen,
                       NULL);
}

/* The chooser has no filter: a profile can have any name, and may be compressed. */
void
gv_choose_profiles (GtkWidget *owner, const char *title, gboolean allows_several, GFile *near,
                    GvFilesChosenFunc chosen)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, NULL, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr (GFile) folder = near != NULL ? g_file_get_parent (near) : NULL;

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), allows_several);
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  gv_run_file_chooser (chooser, owner, chosen, NULL);
}

void
gv_show_error (GtkWidget *owner, const char *heading, const char *message)
{
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (owner)), heading, message);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

void
gv_show_toast (GtkWidget *owner, const char *text, gboolean offers_undo)
{
  gtk_widget_activate_action (owner, "win.toast", "(sb)", text, offers_undo);
}
