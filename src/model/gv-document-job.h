/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a worker does for a document: it loads the runs that are missing, and builds a result. */

#pragma once

#include "query/gv-result.h"

/* The runs to show. A side has its file, and its run once that is loaded; the one before has neither unless
 * there is a comparison. */
typedef struct
{
  GFile *files[2];
  gboolean is_alone[2]; /* without the other files of its run */
  GvRun *runs[2];
  GvSide own_side; /* that of the file which the tab opened */
} GvDocumentSources;

void gv_document_sources_copy (GvDocumentSources *self, const GvDocumentSources *from);
void gv_document_sources_clear (GvDocumentSources *self);

/* While it runs, the result and the runs that it loads belong to the worker. */
typedef struct
{
  GvDocumentSources sources;
  GvResult *result;
  GVariant *rules; /* for hiding, in all programs: which program this is shows only once it is loaded */
  GCancellable *cancellable;
  gboolean loads[2];
  int permille[2]; /* atomic */
  gboolean changes_runs;
  gboolean resets_view; /* a comparison begins or ends */
  gboolean resets_snapshot;
} GvDocumentJob;

void gv_document_job_free (GvDocumentJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvDocumentJob, gv_document_job_free)

/* A GTaskThreadFunc, with the job as its @data. */
void gv_document_job_run (GTask *task, gpointer source, gpointer data, GCancellable *cancellable);

/* Drops from @query what does not carry over to the job's runs. */
void gv_document_job_reset_query (const GvDocumentJob *job, GvQuery *query);

/* @job may be NULL. */
gboolean gv_document_job_is_loading (const GvDocumentJob *job);
