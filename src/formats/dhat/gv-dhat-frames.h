/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The frame table of a DHAT file. */

#pragma once

#include "core/gv-builder.h"

/* Adds a frame for each label in @json, which is an array of strings. */
gboolean gv_dhat_add_frames (GvBuilder *builder, const GString *json, GError **error);

/* The table comes last in the file, so a cut takes it first. Stands in for the frames that it lacks. */
void gv_dhat_number_unnamed_frames (GvBuilder *builder);
