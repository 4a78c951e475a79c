/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/gv-document-private.h"

#include "model/gv-hiding.h"

G_DEFINE_FINAL_TYPE (GvDocument, gv_document, G_TYPE_OBJECT)

static guint changed_signal;

void
gv_document_close (GvDocument *self)
{
  self->is_closed = TRUE;
  gv_document_abandon_job (self);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_ptr_array_set_size (self->monitors, 0);
}

static void
gv_document_finalize (GObject *object)
{
  GvDocument *self = GV_DOCUMENT (object);

  gv_document_close (self);
  gv_row_model_set_rows (self->rows, NULL, FALSE);
  g_object_unref (self->rows);
  g_clear_pointer (&self->presentation, gv_presentation_discard);
  gv_view_state_clear (&self->state);
  gv_document_sources_clear (&self->sources);
  g_ptr_array_unref (self->monitors);
  g_ptr_array_unref (self->history);
  g_clear_error (&self->error);
  g_object_unref (self->settings);

  G_OBJECT_CLASS (gv_document_parent_class)->finalize (object);
}

static void
gv_document_class_init (GvDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_document_finalize;

  changed_signal = g_signal_new ("changed", GV_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("failed", GV_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_ERROR | G_SIGNAL_TYPE_STATIC_SCOPE);
}

static void
gv_document_init (GvDocument *self)
{
  self->rows = gv_row_model_new ();
  self->monitors = g_ptr_array_new_with_free_func (g_object_unref);
  self->history = g_ptr_array_new_with_free_func ((GDestroyNotify) gv_bookmark_unref);
  self->sources.own_side = GV_AFTER;
}

static void
on_settings_changed (GvDocument *self, const char *key)
{
  if (gv_rules_are_stored_in (key))
    {
      gv_document_edit (self);
      gv_document_read_rules (self);
    }
}

void
gv_document_read_rules (GvDocument *self)
{
  g_autoptr (GVariant) rules = gv_rules_read (self->settings);

  if (gv_document_get_own_run (self) != NULL)
    gv_rules_fill_filter (rules, gv_document_get_own_run (self)->program, &self->state.filter);
}

GvDocument *
gv_document_new (GFile *file, GSettings *settings)
{
  GvDocument *self = g_object_new (GV_TYPE_DOCUMENT, NULL);

  self->settings = g_object_ref (settings);
  self->sources.files[GV_AFTER] = g_object_ref (file);
  g_signal_connect_object (settings, "changed", G_CALLBACK (on_settings_changed), self, G_CONNECT_SWAPPED);

  gv_document_reload (self);
  return self;
}

void
gv_document_emit_changed (GvDocument *self, guint changes)
{
  g_signal_emit (self, changed_signal, 0, changes);
}

GSettings *
gv_document_get_settings (GvDocument *self)
{
  return self->settings;
}

GFile *
gv_document_get_file (GvDocument *self)
{
  return self->sources.files[self->sources.own_side];
}

GvRun *
gv_document_get_own_run (GvDocument *self)
{
  return self->sources.runs[self->sources.own_side];
}

gboolean
gv_document_covers (GvDocument *self, GFile *file)
{
  const GvRun *run = gv_document_get_own_run (self);

  return g_file_equal (gv_document_get_file (self), file) ||
         (run != NULL && g_hash_table_contains (run->stamps, file));
}

const GError *
gv_document_get_error (GvDocument *self)
{
  return self->error;
}

gboolean
gv_document_has_changed_on_disk (GvDocument *self)
{
  return self->has_changed_on_disk;
}

const GvPresentation *
gv_document_get_presentation (GvDocument *self)
{
  return self->presentation;
}

GvRowModel *
gv_document_get_rows (GvDocument *self)
{
  return self->rows;
}

const GvViewState *
gv_document_get_state (GvDocument *self)
{
  return &self->state;
}

void
gv_document_reload (GvDocument *self)
{
  GvDocumentSources sources;

  gv_document_copy_wanted_sources (self, &sources);
  g_clear_object (&sources.runs[GV_BEFORE]);
  g_clear_object (&sources.runs[GV_AFTER]);
  gv_document_start_job (self, &sources);
}

void
gv_document_set_alone (GvDocument *self, gboolean is_alone)
{
  GvDocumentSources sources;

  gv_document_copy_wanted_sources (self, &sources);
  sources.is_alone[sources.own_side] = is_alone;
  g_clear_object (&sources.runs[sources.own_side]);
  gv_document_start_job (self, &sources);
}

static void
swap_sources (GvDocumentSources *sources)
{
  *sources = (GvDocumentSources){ { sources->files[GV_AFTER], sources->files[GV_BEFORE] },
                                  { sources->is_alone[GV_AFTER], sources->is_alone[GV_BEFORE] },
                                  { sources->runs[GV_AFTER], sources->runs[GV_BEFORE] },
                                  !sources->own_side };
}

void
gv_document_compare (GvDocument *self, GFile *file, GvRun *run)
{
  GvDocumentSources sources;

  gv_document_copy_wanted_sources (self, &sources);
  if (sources.own_side != GV_AFTER)
    swap_sources (&sources);

  g_set_object (&sources.files[GV_BEFORE], (run != NULL ? run->file : file));
  sources.is_alone[GV_BEFORE] = run != NULL && run->is_alone;
  g_set_object (&sources.runs[GV_BEFORE], run);
  gv_document_start_job (self, &sources);
}

void
gv_document_swap_sides (GvDocument *self)
{
  guint32 baseline = self->state.baseline;
  GvDocumentSources sources;

  gv_document_copy_wanted_sources (self, &sources);
  if (sources.files[GV_BEFORE] != NULL)
    {
      swap_sources (&sources);
      gv_document_start_job (self, &sources);
      return;
    }

  gv_document_sources_clear (&sources);
  if (baseline != GV_NONE)
    {
      gv_document_edit (self)->baseline = self->state.snapshot;
      self->state.snapshot = baseline;
    }
}

/* What a search or a preset opened is not the user's doing, and closes again with it. */
void
gv_document_save_open_rows (GvDocument *self)
{
  const GvPresentation *shown = self->presentation;

  if (shown == NULL || shown->state.search != NULL || shown->tree->preset != NULL ||
      shown->rows->nodes.len == 0)
    return;
  g_clear_pointer (&self->state.open[shown->tree->kind], g_bytes_unref);
  self->state.open[shown->tree->kind] = gv_rows_save_open (shown->rows);
}

GvPresentation *
gv_document_copy_presentation (GvDocument *self)
{
  const GvPresentation *shown = self->presentation;
  GvPresentation *copy = gv_presentation_new (shown->runs, &shown->state, shown);

  g_clear_pointer (&copy->state.open[shown->tree->kind], g_bytes_unref);
  copy->state.open[shown->tree->kind] = gv_rows_save_open (shown->rows);
  gv_view_state_set_selection (&copy->state, NULL);
  return copy;
}

static void
store_sort (GvViewState *state, const GvMetric *metric, GvSort sort)
{
  gv_view_state_set_metric (state, metric->id);
  state->has_sort = TRUE;
  state->sort_aspect = sort.column.aspect;
  state->is_ascending = sort.is_ascending;
}

void
gv_document_sort (GvDocument *self, GvSort sort)
{
  GvPresentation *shown = self->presentation;
  const GvMetric *previous = shown->metric;

  if (sort.column.metric != NULL)
    shown->metric = sort.column.metric;
  store_sort (&shown->state, shown->metric, sort);
  store_sort (&self->state, shown->metric, sort);

  /* The job under way was started with the old sort. */
  self->needs_update |= self->job != NULL;
  gv_row_model_sort (self->rows, sort);
  if (shown->metric != previous)
    gv_document_emit_changed (self, GV_CHANGE_METRIC);
}
