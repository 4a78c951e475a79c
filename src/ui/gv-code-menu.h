/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Menu items that hide and show code. */

#pragma once

#include "analysis/gv-scope.h"

#include <gtk/gtk.h>

/* Pops up at a point of @parent: items to hide or show @function, its file and its object, after @extra.
 * @extra may be NULL. */
void gv_code_menu_pop_up (GtkWidget *parent, double x, double y, const GvScope *scope, guint32 function,
                          GMenuModel *extra);

/* Adds an item with @rule as its target. The name of what it matches replaces the %s in @format. */
void gv_menu_append_rule (GMenu *menu, const char *format, const char *action, const char *rule);
