/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The line under a view that says what is hidden and which parts are added up, and lets the user change both.
 */

#pragma once

#include "model/gv-document.h"

#include <gtk/gtk.h>

#define GV_TYPE_SCOPE_BAR (gv_scope_bar_get_type ())
G_DECLARE_FINAL_TYPE (GvScopeBar, gv_scope_bar, GV, SCOPE_BAR, GtkBox)

void gv_scope_bar_set_document (GvScopeBar *self, GvDocument *document);
