/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/details/gv-source-highlighting.h"

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define TAB_WIDTH 4

/* The managers are not thread-safe, so the main thread leaves them alone until this is set. */
static gsize is_loaded;

static void
load_in_thread (GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
  if (g_once_init_enter (&is_loaded))
    {
      gtk_source_style_scheme_manager_get_scheme_ids (gtk_source_style_scheme_manager_get_default ());
      gtk_source_language_manager_get_language_ids (gtk_source_language_manager_get_default ());
      g_once_init_leave (&is_loaded, TRUE);
    }
  g_task_return_boolean (task, TRUE);
}

void
gv_source_highlighting_load (GObject *owner, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) task = g_task_new (owner, NULL, callback, NULL);

  gtk_source_init ();
  g_task_run_in_thread (task, load_in_thread);
}

gboolean
gv_source_highlighting_is_loaded (void)
{
  return g_atomic_pointer_get (&is_loaded) != 0;
}

static void
follow_style (GtkSourceBuffer *buffer)
{
  const char *id = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";

  gtk_source_buffer_set_style_scheme (buffer, gtk_source_style_scheme_manager_get_scheme (
                                                  gtk_source_style_scheme_manager_get_default (), id));
}

GtkTextView *
gv_source_highlighting_new_view (void)
{
  g_autoptr (GtkSourceBuffer) buffer = gtk_source_buffer_new (NULL);

  gtk_source_buffer_set_highlight_matching_brackets (buffer, FALSE);
  follow_style (buffer);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (follow_style),
                           buffer, G_CONNECT_SWAPPED);
  return g_object_new (GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "tab-width", TAB_WIDTH, NULL);
}

/* C++ highlights C well enough, and its libraries name their headers “vector” or “vector.tcc”. */
static GtkSourceLanguage *
guess_language (const char *path)
{
  GtkSourceLanguageManager *manager = gtk_source_language_manager_get_default ();
  g_autofree char *name = g_filename_display_basename (path);

  if (g_str_has_suffix (name, ".h") || strstr (path, "/c++/") != NULL)
    return gtk_source_language_manager_get_language (manager, "cpp");
  return gtk_source_language_manager_guess_language (manager, name, NULL);
}

void
gv_source_highlighting_apply (GtkTextView *view, const char *path)
{
  GtkSourceLanguage *language = guess_language (path);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter start;
  GtkTextIter end;

  /* A language is parsed again whenever its last buffer has let go of it, so an empty one holds on. */
  if (language != NULL && g_object_get_data (G_OBJECT (view), gtk_source_language_get_id (language)) == NULL)
    g_object_set_data_full (G_OBJECT (view), gtk_source_language_get_id (language),
                            gtk_source_buffer_new_with_language (language), g_object_unref);
  gtk_source_buffer_set_language (GTK_SOURCE_BUFFER (buffer), language);

  /* Left to itself, the view highlights while it draws: the text flickers and is laid out twice. */
  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (buffer), &start, &end);
}
