/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The frames of DHAT and Massif: “0xADDRESS: NAME (FILE:LINE)” or “0xADDRESS: NAME (in OBJECT)”. */

#pragma once

#include "core/gv-builder.h"
#include "formats/input/gv-input.h"

guint32 gv_frame_label_add (GvBuilder *builder, GvText text);

/* Whether @label visibly reaches its end, where the file may have been cut. */
gboolean gv_frame_label_is_whole (GvText label);
