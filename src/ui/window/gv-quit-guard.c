/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/window/gv-quit-guard.h"

#include <glib/gi18n.h>

#define GUARD_KEY "gv-quit-guard"

typedef struct
{
  guint n_holds;
  gboolean is_overruled;
  GtkWindow *question; /* while the user waits to quit */
} Guard;

static void
on_answered (GtkWindow *window, const char *response)
{
  Guard *guard = g_object_get_data (G_OBJECT (window), GUARD_KEY);

  guard->question = NULL;
  guard->is_overruled = g_str_equal (response, "quit");
  if (guard->is_overruled)
    gtk_window_close (window);
}

static gboolean
on_close_request (GtkWindow *window, Guard *guard)
{
  AdwMessageDialog *question;

  if (guard->n_holds == 0 || guard->is_overruled)
    return GDK_EVENT_PROPAGATE;
  if (guard->question != NULL)
    return GDK_EVENT_STOP;

  question = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      window, _("An Export Is Still Being Written"), _("Grindview will quit as soon as it has finished.")));
  adw_message_dialog_add_response (question, "close", _("_Keep Open"));
  adw_message_dialog_add_response (question, "quit", _("_Quit Without It"));
  adw_message_dialog_set_response_appearance (question, "quit", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (question, "close");
  g_signal_connect_object (question, "response", G_CALLBACK (on_answered), window, G_CONNECT_SWAPPED);
  gtk_window_present (guard->question = GTK_WINDOW (question));
  return GDK_EVENT_STOP;
}

void
gv_quit_guard_hold (GtkWindow *window)
{
  Guard *guard = g_object_get_data (G_OBJECT (window), GUARD_KEY);

  if (guard == NULL)
    {
      g_object_set_data_full (G_OBJECT (window), GUARD_KEY, guard = g_new0 (Guard, 1), g_free);
      g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), guard);
    }
  guard->n_holds++;
}

void
gv_quit_guard_release (GtkWindow *window, gboolean has_succeeded)
{
  Guard *guard = g_object_get_data (G_OBJECT (window), GUARD_KEY);

  guard->n_holds--;
  if (guard->question == NULL || (has_succeeded && guard->n_holds > 0))
    return;

  gtk_window_destroy (g_steal_pointer (&guard->question));
  if (has_succeeded)
    gtk_window_close (window);
}
