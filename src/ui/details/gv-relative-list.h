/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A short list of frames, callers or callees, under a heading.
 *
 * Signals:
 *   chosen (guint function, guint line)
 */

#pragma once

#include "query/gv-relatives.h"

#include <gtk/gtk.h>

#define GV_TYPE_RELATIVE_LIST (gv_relative_list_get_type ())
G_DECLARE_FINAL_TYPE (GvRelativeList, gv_relative_list, GV, RELATIVE_LIST, GtkBox)

/* @relatives holds GvRelative; NULL hides the list. Costs are shown as shares of @whole, or else in @unit. */
void gv_relative_list_show (GvRelativeList *self, const char *heading, GvScope *scope, GArray *relatives,
                            GvUnit unit, double whole);
