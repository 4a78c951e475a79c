/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Everything about the selected row: its full name and figures, its access map, its stack or its callers and
 * callees, and its source. */

#pragma once

#include "model/gv-document.h"

#include <adwaita.h>

#define GV_TYPE_DETAILS (gv_details_get_type ())
G_DECLARE_FINAL_TYPE (GvDetails, gv_details, GV, DETAILS, AdwBin)

void gv_details_set_document (GvDetails *self, GvDocument *document);
void gv_details_open_editor (GvDetails *self);
