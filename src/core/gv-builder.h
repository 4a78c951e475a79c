/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What loaders stream into. It checks the limits once for all formats. */

#pragma once

#include "core/gv-profile.h"

typedef struct _GvCallsBuilder GvCallsBuilder;

typedef struct
{
  GvProfile *profile; /* loaders set its facts directly */
  GvCallsBuilder *calls;
  GvCost set_totals[GV_MAX_COLUMNS];
} GvBuilder;

GvBuilder *gv_builder_new (void);
void gv_builder_free (GvBuilder *self);
GvProfile *gv_builder_finish (GvBuilder *self, GError **error);

void gv_builder_set_columns (GvBuilder *self, guint n_summed, guint n_largest);

/* Takes @metric, and returns it. */
GvMetric *gv_builder_add_metric (GvBuilder *self, GvMetric *metric);

void gv_builder_warn (GvBuilder *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Says that the file was cut short; @consequence is a sentence on what that means for the figures. */
void gv_builder_mark_incomplete (GvBuilder *self, const char *consequence);

static inline guint32
gv_builder_intern_function (GvBuilder *self, const GvFunction *function)
{
  return gv_index_intern (&self->profile->functions, function);
}

guint32 gv_builder_add_context (GvBuilder *self, const GvIds *callers);
guint32 gv_builder_add_frame (GvBuilder *self, GvFrame frame);
guint32 gv_builder_add_placeholder_frame (GvBuilder *self, const char *name);

/* Starts a set, which takes the entries that follow, and returns its number. */
guint32 gv_builder_begin_stack_set (GvBuilder *self);

/* @stack is a span of the profile's stack frames, and may be empty. */
gboolean gv_builder_add_entry (GvBuilder *self, GvSpan stack, const GvCost *costs, GError **error);
