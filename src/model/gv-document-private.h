/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/gv-document.h"

typedef struct _GvDocumentJob GvDocumentJob;

/* The runs to show. A side has its file, and its run once that is loaded; the one before has neither unless
 * there is a comparison. */
typedef struct
{
  GFile *files[2];
  gboolean is_alone[2]; /* without the other files of its run */
  GvRun *runs[2];
  int own_side;
} GvDocumentSources;

struct _GvDocument
{
  GObject parent_instance;

  GSettings *settings;
  GvDocumentSources sources;
  GPtrArray *monitors;
  gboolean has_changed_on_disk;
  GError *error;

  GvQuery query;
  const GvView *last_views[GV_N_PAGES];
  const GvPreset *resting_preset; /* while a view is shown that takes none */
  GvResult *result;
  GvRowModel *rows;

  GvDocumentJob *job; /* the one under way */
  gboolean needs_update;
  guint update_source;
  gboolean is_closed;

  GPtrArray *history; /* GvBookmark */
  guint history_position;
  gboolean has_chosen_row; /* the selection is the user's, not just the first row */
};

void gv_document_emit_changed (GvDocument *self, guint changes);
void gv_document_save_open_rows (GvDocument *self);

/* Gives the query the rules for the program of the tab's own run, once that is loaded. */
void gv_document_read_rules (GvDocument *self);

/* Starts a job for the current state and @sources, which it takes. Cancels the one under way. */
void gv_document_start_job (GvDocument *self, GvDocumentSources *sources);
void gv_document_abandon_job (GvDocument *self);

/* What will be shown once the job under way is done, so that a new request adds to it. */
void gv_document_copy_wanted_sources (GvDocument *self, GvDocumentSources *sources);

void gv_document_sources_copy (GvDocumentSources *self, const GvDocumentSources *from);
void gv_document_sources_clear (GvDocumentSources *self);

/* Makes the result's selection the query's, if that has none. */
void gv_document_adopt_selection (GvDocument *self);
