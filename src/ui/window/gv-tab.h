/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One document in the window: its progress while it loads, then its view or why it could not be read.
 * It has the read-only property “view”. */

#pragma once

#include "ui/profile/gv-profile-view.h"

#define GV_TYPE_TAB (gv_tab_get_type ())
G_DECLARE_FINAL_TYPE (GvTab, gv_tab, GV, TAB, AdwBin)

GvTab *gv_tab_new (GvDocument *document);
GvDocument *gv_tab_get_document (GvTab *self);

/* NULL until the document has loaded. */
GvProfileView *gv_tab_get_view (GvTab *self);
