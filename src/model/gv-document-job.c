/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One job at a time loads what is missing and builds a result. Changes made meanwhile wait for the
 * next. */

#include "model/gv-document-private.h"

#include "model/gv-hiding.h"

struct _GvDocumentJob
{
  GvDocumentSources sources;
  GvResult *result;
  GVariant *rules; /* which of them hold shows only when the run is loaded */
  GCancellable *cancellable;
  gboolean loads[2];
  int permille[2];
  gboolean changes_runs;
  gboolean resets_view;
  gboolean resets_snapshot;
};

void
gv_document_sources_copy (GvDocumentSources *self, const GvDocumentSources *from)
{
  *self = (GvDocumentSources){ .own_side = from->own_side };
  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    {
      g_set_object (&self->files[side], from->files[side]);
      self->is_alone[side] = from->is_alone[side];
      g_set_object (&self->runs[side], from->runs[side]);
    }
}

void
gv_document_sources_clear (GvDocumentSources *self)
{
  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    {
      g_clear_object (&self->files[side]);
      g_clear_object (&self->runs[side]);
    }
}

void
gv_document_copy_wanted_sources (GvDocument *self, GvDocumentSources *sources)
{
  const GvDocumentJob *job = self->job;
  GvDocumentSources wanted = self->sources;

  if (job != NULL)
    {
      wanted.own_side = job->sources.own_side;
      for (int side = GV_BEFORE; side <= GV_AFTER; side++)
        {
          /* A run that is being loaded belongs to the worker. */
          wanted.files[side] = job->sources.files[side];
          wanted.is_alone[side] = job->sources.is_alone[side];
          wanted.runs[side] = job->loads[side] ? NULL : job->sources.runs[side];
        }
    }
  gv_document_sources_copy (sources, &wanted);
}

static void
job_free (GvDocumentJob *job)
{
  gv_document_sources_clear (&job->sources);
  g_clear_pointer (&job->result, gv_result_discard);
  g_variant_unref (job->rules);
  g_object_unref (job->cancellable);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvDocumentJob, job_free)

static gboolean
load_runs (GvDocumentJob *job, GError **error)
{
  GvRunSource sources[2];

  for (GvSide side = GV_BEFORE; side <= GV_AFTER; side++)
    sources[side] = (GvRunSource){ &job->sources.files[side], job->loads[side], job->sources.is_alone[side],
                                   &job->permille[side] };
  return gv_runs_load (sources, job->sources.runs, job->cancellable, error);
}

static void
reset_view (const GvDocumentJob *job, GvQuery *query)
{
  if (job->resets_view || job->resets_snapshot)
    query->snapshot = GV_NONE;

  /* A comparison has its own best metric, and starts at its largest change. */
  if (job->resets_view)
    {
      gv_query_set_metric (query, NULL);
      gv_bookmark_set (&query->selection, NULL);
    }
}

static void
run_job (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GvDocumentJob *job = data;
  GError *error = NULL;

  if (!load_runs (job, &error) || g_cancellable_set_error_if_cancelled (job->cancellable, &error))
    {
      g_task_return_error (task, error);
      return;
    }

  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    g_set_object (&job->result->runs[side], job->sources.runs[side]);
  if (job->changes_runs)
    gv_rules_fill_filter (job->rules, job->sources.runs[job->sources.own_side]->program,
                          &job->result->query.filter);
  reset_view (job, &job->result->query);
  gv_result_present (job->result);
  g_task_return_boolean (task, TRUE);
}

/* An event can be older than the monitor that gets it, so it is only a reason to look. */
static void
on_file_changed (GvDocument *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || self->has_changed_on_disk)
    return;

  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    self->has_changed_on_disk |=
        self->sources.runs[side] != NULL && gv_run_is_older_than (self->sources.runs[side], file);
  if (self->has_changed_on_disk)
    gv_document_emit_changed (self, GV_CHANGE_STATUS);
}

static void
watch_run (GvDocument *self, const GvRun *run)
{
  g_autoptr (GList) files = g_hash_table_get_keys (run->stamps);

  for (const GList *file = files; file != NULL; file = file->next)
    {
      GFileMonitor *monitor = g_file_monitor_file (file->data, G_FILE_MONITOR_NONE, NULL, NULL);

      self->has_changed_on_disk |= gv_run_is_older_than (run, file->data);
      if (monitor == NULL)
        continue;
      g_signal_connect_object (monitor, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);
      g_ptr_array_add (self->monitors, monitor);
    }
}

static void
watch_files (GvDocument *self)
{
  self->has_changed_on_disk = FALSE;
  g_ptr_array_set_size (self->monitors, 0);
  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    if (self->sources.runs[side] != NULL)
      watch_run (self, self->sources.runs[side]);
}

static gboolean
is_loading (const GvDocumentJob *job)
{
  return job != NULL && (job->loads[GV_BEFORE] || job->loads[GV_AFTER]);
}

static void
take_result (GvDocument *self, GvDocumentJob *job)
{
  GvResult *old = self->result;
  GvResult *new = self->result = g_steal_pointer (&job->result);
  guint changes = GV_CHANGE_TREE | GV_CHANGE_SELECTION | GV_CHANGE_JUMP;

  if (job->changes_runs)
    {
      gv_document_sources_clear (&self->sources);
      gv_document_sources_copy (&self->sources, &job->sources);
      gv_document_read_rules (self);
      watch_files (self);
      changes |= GV_CHANGE_RUNS | GV_CHANGE_STATUS;
    }
  changes |= old == NULL || old->scopes[GV_AFTER] != new->scopes[GV_AFTER] ? GV_CHANGE_SCOPE : 0;
  changes |= old == NULL || old->findings != new->findings ? GV_CHANGE_FINDINGS : 0;
  changes |= old == NULL || old->metric != new->metric ? GV_CHANGE_METRIC : 0;

  reset_view (job, &self->query);
  gv_query_resolve (&self->query, new->runs, NULL);
  gv_document_adopt_selection (self);
  gv_row_model_set_rows (self->rows, new->rows, new->query.view->is_table);

  /* Listeners may hold pointers into the old one until they have heard. */
  gv_document_emit_changed (self, changes);
  g_clear_pointer (&old, gv_result_discard);
}

static void
take_error (GvDocument *self, const GError *error)
{
  if (self->result == NULL)
    self->error = g_error_copy (error);
  gv_document_emit_changed (self, GV_CHANGE_STATUS);
  if (self->result != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_signal_emit_by_name (self, "failed", error);
}

static gboolean
update (gpointer user_data)
{
  GvDocument *self = user_data;
  GvDocumentSources sources;

  self->update_source = 0;
  if (self->job == NULL && self->needs_update && self->result != NULL)
    {
      gv_document_sources_copy (&sources, &self->sources);
      gv_document_start_job (self, &sources);
    }
  return G_SOURCE_REMOVE;
}

static void
schedule_update (GvDocument *self)
{
  if (self->update_source == 0 && self->needs_update && !self->is_closed)
    self->update_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update, self, NULL);
}

static void
on_job_done (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GvDocument) self = user_data;
  g_autoptr (GvDocumentJob) job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (job != self->job)
    return;

  self->job = NULL;
  if (g_task_propagate_boolean (G_TASK (result), &error))
    take_result (self, job);
  else
    take_error (self, error);
  schedule_update (self);
}

void
gv_document_abandon_job (GvDocument *self)
{
  if (self->job != NULL)
    g_cancellable_cancel (self->job->cancellable);
  self->job = NULL;
}

void
gv_document_start_job (GvDocument *self, GvDocumentSources *sources)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_job_done, g_object_ref (self));
  GvDocumentJob *job = g_new0 (GvDocumentJob, 1);
  gboolean was_loading = is_loading (self->job);

  gv_document_abandon_job (self);
  gv_document_save_open_rows (self);
  g_clear_error (&self->error);

  /* The first row of one scope can be the thousandth of the next, and the table would scroll there. */
  if (!self->has_chosen_row && self->result != NULL &&
      !gv_query_has_same_scope (&self->query, &self->result->query))
    gv_bookmark_set (&self->query.selection, NULL);

  job->sources = *sources;
  job->rules = gv_rules_read (self->settings);
  job->cancellable = g_cancellable_new ();
  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    job->loads[side] = sources->files[side] != NULL && sources->runs[side] == NULL;
  job->changes_runs =
      is_loading (job) || memcmp (sources->runs, self->sources.runs, sizeof sources->runs) != 0;
  job->resets_view = (sources->files[GV_BEFORE] != NULL) != (self->sources.files[GV_BEFORE] != NULL);
  job->result = gv_result_new (sources->runs, &self->query, is_loading (job) ? NULL : self->result);

  /* A snapshot's number means nothing in another recording. */
  job->resets_snapshot =
      job->changes_runs && self->result != NULL &&
      (sources->own_side != self->sources.own_side ||
       self->query.snapshot == gv_timeline_find_default (&self->sources.runs[GV_AFTER]->profile->timeline));

  /* If it fails, the query is still not shown. */
  self->needs_update &= job->changes_runs;
  self->job = job;
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run_job);

  if (was_loading || is_loading (job))
    gv_document_emit_changed (self, GV_CHANGE_STATUS);
}

GvQuery *
gv_document_edit (GvDocument *self)
{
  self->needs_update = TRUE;
  schedule_update (self);
  return &self->query;
}

gboolean
gv_document_is_loading (GvDocument *self)
{
  return is_loading (self->job);
}

double
gv_document_get_progress (GvDocument *self)
{
  GvDocumentJob *job = self->job;

  if (!is_loading (job))
    return 0;
  return (g_atomic_int_get (&job->permille[GV_BEFORE]) + g_atomic_int_get (&job->permille[GV_AFTER])) /
         (1000.0 * (job->loads[GV_BEFORE] + job->loads[GV_AFTER]));
}

void
gv_document_cancel_loading (GvDocument *self)
{
  g_autoptr (GError) error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, "");

  if (!is_loading (self->job))
    return;

  /* The worker may be stuck opening a pipe, so do not wait for its answer. */
  gv_document_abandon_job (self);
  take_error (self, error);
  schedule_update (self);
}
