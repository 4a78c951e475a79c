/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The source pane's choice of files. Its actions are source.file, source.candidate, source.add-folder and
 * source.forget-folders; the first two take an index into the annotation. */

#pragma once

#include "source/gv-annotation.h"

GMenuModel *gv_source_menu_new (const GvAnnotation *annotation);

/* The states of the two actions; GV_NONE if nothing is chosen. */
guint32 gv_source_menu_get_file (const GvAnnotation *annotation);
guint32 gv_source_menu_get_candidate (const GvAnnotation *annotation);
