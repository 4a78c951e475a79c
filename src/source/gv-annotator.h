/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps an annotation up to date with a request. It belongs to the main thread and uses one worker at a time,
 * so a burst of requests costs no more than its first and its last.
 *
 * Signals:
 *   changed ()   there is a new annotation, or none; the old one is freed afterwards
 */

#pragma once

#include "source/gv-annotation.h"

#define GV_TYPE_ANNOTATOR (gv_annotator_get_type ())
G_DECLARE_FINAL_TYPE (GvAnnotator, gv_annotator, GV, ANNOTATOR, GObject)

GvAnnotator *gv_annotator_new (void);

/* A request without a scope asks for nothing, and needs no @finder. */
void gv_annotator_request (GvAnnotator *self, const GvAnnotationRequest *request, GvSourceFinder *finder);

/* From the next request on, the candidate at @path stands for @recorded_path. */
void gv_annotator_choose (GvAnnotator *self, const char *recorded_path, const char *path);

const GvAnnotationRequest *gv_annotator_get_request (GvAnnotator *self);

/* May be NULL. While the annotator is busy, it answers an earlier request. */
const GvAnnotation *gv_annotator_get_annotation (GvAnnotator *self);
gboolean gv_annotator_is_busy (GvAnnotator *self);
