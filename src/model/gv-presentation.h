/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Everything that a tab shows for one view state. It is built on a worker, and then belongs to one thread. */

#pragma once

#include "model/gv-view-state.h"

enum
{
  GV_BEFORE,
  GV_AFTER
};

typedef struct
{
  /* What it is built from. There is a run before only in a comparison. */
  GvRun *runs[2];
  GvViewState state;

  GvScope *scopes[2];
  GStrv active_rules; /* those of the state's hidden ones that match something */
  GvTree *tree;
  GvRows *rows;
  GArray *columns; /* GvColumnInfo */
  const GvMetric *metric;
  guint32 selected; /* or GV_NONE if there is no row */
  GStrv headlines;
  char *remark; /* on why the rows of a comparison do not add up to the headlines, or NULL */
} GvPresentation;

/* Cheap. Shares the scopes of @previous, which may be NULL, if they still fit. */
GvPresentation *gv_presentation_new (GvRun *const runs[2], const GvViewState *state,
                                     const GvPresentation *previous);

/* Blocks. */
void gv_presentation_build (GvPresentation *self);
void gv_presentation_free (GvPresentation *self);

/* Frees it on a worker, once the widgets have let go of its parts: a large profile takes more than a frame.
 */
void gv_presentation_discard (GvPresentation *self);

/* What stands on one side of a comparison: the run, the snapshot, or both. */
char *gv_presentation_dup_side_name (const GvPresentation *self, int side);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvPresentation, gv_presentation_free)
