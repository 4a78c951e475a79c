/* Adds up records into a profile's parts, selves, arcs and positions. */

#pragma once

#include "core/gv-builder.h"

GvCallsBuilder *gv_calls_builder_new (GvProfile *profile);
void gv_calls_builder_free (GvCallsBuilder *self);
void gv_calls_builder_finish (GvCallsBuilder *self);

/* The profile's columns must be set by now. */
void gv_calls_builder_begin_part (GvCallsBuilder *self);

/* The record that is added next, to be filled in place. It lasts until then, or until the part ends. */
GvRecord *gv_calls_builder_get_record (GvCallsBuilder *self);

/* Returns the record to fill next, or NULL on error. */
GvRecord *gv_calls_builder_add (GvCallsBuilder *self, GError **error);

/* From now on costs are signed. Fails if those so far are too large for that. */
gboolean gv_calls_builder_allow_negative_costs (GvCallsBuilder *self, GError **error);

/* Returns the part's total self costs. */
const GvCost *gv_calls_builder_end_part (GvCallsBuilder *self);

/* Whether any record so far belongs to @function. */
gboolean gv_calls_builder_is_defined (const GvCallsBuilder *self, guint32 function);

/* Makes the calls to @target go to @callee. */
void gv_calls_builder_redirect (GvCallsBuilder *self, guint32 target, guint32 callee);
