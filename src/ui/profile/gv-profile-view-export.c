/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Exporting from the window. A worker builds the result afresh, so the user can go on with the one on the
 * screen. */

#include "config.h"

#include "ui/profile/gv-profile-view-private.h"

#include "formats/gv-load.h"
#include "ui/gv-dialogs.h"
#include "ui/window/gv-quit-guard.h"

#include <glib/gi18n.h>

/* The worker uses the first three. The widgets are held and released by the main thread alone. */
typedef struct
{
  const GvExport *export;
  char *path;
  GvResult *result;
  char *name;
  GvProfileView *view;
  GtkWindow *window; /* the tab may be closed before the end */
} Job;

static void
write_file (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GvExportOptions options = { job->path, gv_text_format_for_path (job->path) };
  g_autoptr (GBytes) contents = NULL;
  GError *error = NULL;

  gv_result_build (job->result, job->export->parts);
  contents = job->export->write (job->result, &options, &error);
  if (contents != NULL && gv_export_save (job->result, job->path, contents, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Job *job = user_data;
  g_autofree char *text = g_strdup_printf (_("Exported “%s”"), job->name);
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    gv_profile_view_toast (job->view, text, NULL);
  gv_quit_guard_release (job->window, error == NULL);
  if (error != NULL)
    gv_show_error (GTK_WIDGET (job->window), _("Could Not Export"), error->message);

  gv_result_discard (job->result);
  g_object_unref (job->view);
  g_object_unref (job->window);
  g_free (job->path);
  g_free (job->name);
}

/* Which columns are shown is a setting, since it holds for every tab. */
static GStrv
list_shown_columns (GvDocument *document)
{
  const GvResult *shown = gv_document_get_result (document);
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (guint i = 0; i < shown->columns->len; i++)
    if (gv_table_shows_column (gv_document_get_settings (document), shown,
                               &g_array_index (shown->columns, GvColumnInfo, i)))
      g_strv_builder_add (ids, g_array_index (shown->columns, GvColumnInfo, i).id);
  return g_strv_builder_end (ids);
}

void
gv_profile_view_export_to (GvProfileView *self, const GvExport *export, GFile *file)
{
  const char *path = g_file_peek_path (file);
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) task = NULL;
  Job *job;

  if (path == NULL || !gv_export_check_path (export, path, &error) ||
      !gv_export_check (export, gv_document_get_result (self->document), &error))
    {
      gv_show_error (GTK_WIDGET (self),
                     _("Could Not Export"),
                        error != NULL ? error->message : _("Choose a folder on this computer."));
      return;
    }

  job = g_new (Job, 1);
  *job = (Job){ export,
                g_strdup (path),
                gv_document_copy_result (self->document),
                gv_file_dup_display_name (file),
                g_object_ref (self),
                g_object_ref (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)))) };
  job->result->query.framing.columns = list_shown_columns (self->document);

  gv_quit_guard_hold (job->window);
  task = g_task_new (NULL, NULL, on_written, job);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, write_file);
}

static void
on_file_chosen (gpointer owner, GPtrArray *files, gpointer export)
{
  gv_profile_view_export_to (owner, export, files->pdata[0]);
}

void
gv_profile_view_export (GvProfileView *self, const GvExport *export)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _(export->title), NULL, GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"), NULL);
  GFile *profile = gv_document_get_file (self->document);
  g_autoptr (GFile) folder = g_file_get_parent (profile);
  g_autofree char *stem = gv_file_dup_display_name (profile);
  g_autofree char *name = g_strconcat (stem, export->suffix, NULL);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  gv_run_file_chooser (chooser, GTK_WIDGET (self), on_file_chosen, (gpointer) export);
}
