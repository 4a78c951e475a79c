/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Exporting from the window. A worker builds the view afresh, so the user can go on with the one on the
 * screen. */

#include "config.h"

#include "ui/profile/gv-profile-view-private.h"

#include "export/gv-callgrind-writer.h"
#include "export/gv-picture.h"
#include "export/gv-report.h"
#include "export/gv-save.h"
#include "formats/gv-load.h"
#include "ui/gv-dialogs.h"
#include "ui/window/gv-quit-guard.h"

#include <glib/gi18n.h>

static const struct
{
  const char *title;
  const char *suffix;  /* of the suggested name */
  const char *endings; /* that it can write */
} kinds[] = {
  [GV_EXPORT_TABLE] = { N_ ("Export Table as CSV, JSON or Markdown"), ".csv", ".csv, .json, .md" },
  [GV_EXPORT_TIMELINE] = { N_ ("Export Heap Graph as SVG, PNG or PDF"), "-heap.svg", ".svg, .png, .pdf" },
  [GV_EXPORT_FLAME] = { N_ ("Export Flame Graph as SVG, PNG or PDF"), "-flame.svg", ".svg, .png, .pdf" },
  [GV_EXPORT_GRAPH] = { N_ ("Export Call Graph as SVG, PNG, PDF or DOT"), "-graph.svg",
                        ".svg, .png, .pdf, .dot" },
  [GV_EXPORT_PROFILE] = { N_ ("Export Callgrind File"), ".callgrind", NULL },
};

typedef struct
{
  GvExportKind kind;
  char *path;
  char *name;
  GvPresentation *view;
  GPtrArray *column_ids; /* those that the table shows */
  GvBookmark *zoom;      /* of the flame graph, or NULL */
  double from;
  double to;
  GBytes *contents;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_free (export->path);
  g_free (export->name);
  gv_presentation_discard (export->view);
  g_ptr_array_unref (export->column_ids);
  g_clear_pointer (&export->zoom, gv_bookmark_unref);
  g_clear_pointer (&export->contents, g_bytes_unref);
  g_free (export);
}

static GStrv
list_names (const GvRun *run)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < run->files->len; i++)
    {
      g_autofree char *name = gv_file_dup_display_name (run->files->pdata[i]);

      g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

/* Without a run before, two snapshots of one run are compared. */
static void
report_comparison (const GvPresentation *view, const GvTableExport *table, GvTextFormat format, GString *text)
{
  g_autoptr (GPtrArray) budgets = g_ptr_array_new ();
  g_auto (GStrv) before = list_names (view->runs[view->runs[GV_BEFORE] != NULL ? GV_BEFORE : GV_AFTER]);
  g_auto (GStrv) after = list_names (view->runs[GV_AFTER]);

  gv_report_comparison (table, &(GvComparisonFacts){ budgets, { before, after } }, format, text);
}

static GBytes *
make_table (Export *export)
{
  GvTextFormat format = g_str_has_suffix (export->path, ".json") ? GV_FORMAT_JSON
                        : g_str_has_suffix (export->path, ".md") ? GV_FORMAT_MARKDOWN
                                                                 : GV_FORMAT_CSV;
  GvPresentation *view = export->view;
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  GString *text = g_string_new (NULL);
  GvTableExport table;

  for (guint i = 0; i < view->columns->len; i++)
    if (format == GV_FORMAT_CSV ||
        g_ptr_array_find_with_equal_func (
            export->column_ids, g_array_index (view->columns, GvColumnInfo, i).id, g_str_equal, NULL))
      g_ptr_array_add (columns, &g_array_index (view->columns, GvColumnInfo, i));

  table = (GvTableExport){
    view->tree,   view->rows->nodes.data, view->rows->nodes.len, (const GvColumnInfo *const *) columns->pdata,
    columns->len, view->rows->sort.column
  };
  if (gv_tree_is_comparison (view->tree))
    report_comparison (view, &table, format, text);
  else
    gv_table_export (&table, format, text);
  return g_string_free_to_bytes (text);
}

static GBytes *
make_contents (Export *export, GError **error)
{
  GvPresentation *view = export->view;
  GvPictureFormat format = gv_picture_format_for_path (export->path);

  gv_presentation_build (view);
  switch (export->kind)
    {
    case GV_EXPORT_TIMELINE:
      return gv_picture_of_heap (format, view->scopes[GV_AFTER],
                                 view->runs[GV_BEFORE] != NULL ? view->runs[GV_BEFORE]->profile : NULL,
                                 export->from, export->to, error);
    case GV_EXPORT_FLAME:
      return gv_picture_of_flame (format, view->tree, view->metric,
                                  gv_flame_view_find_zoom (export->zoom, view), error);
    case GV_EXPORT_PROFILE:
      return gv_callgrind_write (view->scopes[GV_AFTER], view->tree->snapshot, NULL, error);
    default:
      return make_table (export);
    }
}

static void
write_file (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Export *export = data;
  g_autoptr (GPtrArray) profiles = g_ptr_array_new ();
  g_autoptr (GBytes) contents = g_steal_pointer (&export->contents);
  GError *error = NULL;

  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    if (export->view->runs[side] != NULL)
      g_ptr_array_extend (profiles, export->view->runs[side]->files, NULL, NULL);

  if (contents == NULL)
    contents = make_contents (export, &error);
  if (contents != NULL && gv_save (export->path, contents, profiles, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Export *export = g_task_get_task_data (G_TASK (result));
  g_autofree char *text = g_strdup_printf (_("Exported “%s”"), export->name);
  g_autoptr (GtkWindow) window = user_data; /* the tab may be closed by now */
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    gv_profile_view_toast (GV_PROFILE_VIEW (source), text, NULL);
  gv_quit_guard_release (window, error == NULL);
  if (error != NULL)
    gv_show_error (GTK_WIDGET (window), _("Could Not Export"), error->message);
}

static void
on_graph_drawn (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Export *export = g_task_get_task_data (task);
  GError *error = NULL;

  if ((export->contents = gv_graph_page_export_finish (GV_GRAPH_PAGE (source), result, &error)) != NULL)
    g_task_run_in_thread (task, write_file);
  else
    g_task_return_error (task, error);
}

static gboolean
has_ending (const char *path, const char *endings)
{
  g_auto (GStrv) list = g_strsplit (endings, ", ", -1);
  const char *ending = strrchr (path, '.');

  return ending != NULL && g_strv_contains ((const char *const *) list, ending);
}

void
gv_profile_view_export_to (GvProfileView *self, GvExportKind kind, GFile *file)
{
  const GvPresentation *shown = gv_document_get_presentation (self->document);
  const char *path = g_file_peek_path (file);
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
  g_autoptr (GTask) task = NULL;
  Export *export;

  if (path == NULL || (kinds[kind].endings != NULL && !has_ending (path, kinds[kind].endings)))
    {
      g_autofree char *message =
          path != NULL ? g_strdup_printf (_("The ending of the name picks the format. Use one of: %s"),
                                             kinds[kind].endings)
                       : g_strdup (_("Choose a folder on this computer."));

      gv_show_error (GTK_WIDGET (self), _("Could Not Export"), message);
      return;
    }

  export = g_new (Export, 1);
  *export =
      (Export){ kind, g_strdup (path), gv_file_dup_display_name (file),
                gv_document_copy_presentation (self->document), g_ptr_array_new_with_free_func (g_free) };
  export->zoom = gv_flame_view_ref_zoom (self->flame_view);
  gv_heap_view_get_range (self->heap_view, &export->from, &export->to);
  for (guint i = 0; i < shown->columns->len; i++)
    if (gv_table_shows_column (gv_document_get_settings (self->document), shown,
                               &g_array_index (shown->columns, GvColumnInfo, i)))
      g_ptr_array_add (export->column_ids, g_strdup (g_array_index (shown->columns, GvColumnInfo, i).id));

  gv_quit_guard_hold (window);
  task = g_task_new (self, NULL, on_written, g_object_ref (window));
  g_task_set_task_data (task, export, export_free);
  if (kind == GV_EXPORT_GRAPH)
    gv_graph_page_export_async (self->graph_page, path, NULL, on_graph_drawn, g_object_ref (task));
  else
    g_task_run_in_thread (task, write_file);
}

static void
on_file_chosen (gpointer owner, GPtrArray *files, gpointer kind)
{
  gv_profile_view_export_to (owner, GPOINTER_TO_UINT (kind), files->pdata[0]);
}

void
gv_profile_view_export (GvProfileView *self, GvExportKind kind)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      _(kinds[kind].title), NULL, GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"), NULL);
  GFile *profile = gv_document_get_file (self->document);
  g_autoptr (GFile) folder = g_file_get_parent (profile);
  g_autofree char *stem = gv_file_dup_display_name (profile);
  g_autofree char *name = g_strconcat (stem, kinds[kind].suffix, NULL);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  gv_run_file_chooser (chooser, GTK_WIDGET (self), on_file_chosen, GUINT_TO_POINTER (kind));
}
