/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A loaded document: its overview, its views and its details. */

#pragma once

#include "model/gv-document.h"

#include <adwaita.h>

#define GV_TYPE_PROFILE_VIEW (gv_profile_view_get_type ())
G_DECLARE_FINAL_TYPE (GvProfileView, gv_profile_view, GV, PROFILE_VIEW, GtkBox)

/* Once, for a view from g_object_new(), before it is shown. @document must have a result. */
void gv_profile_view_set_document (GvProfileView *self, GvDocument *document);

/* For the window to offer under the prefix “view”. */
GActionGroup *gv_profile_view_get_actions (GvProfileView *self);

const char *gv_profile_view_get_page_title (GvPage page, const GvProfile *profile);
