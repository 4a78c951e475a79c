/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Menus and other popovers. GTK 4.8 has two traps, which these functions avoid:
 *
 * - A popover that loses its parent while it is open keeps its grab, and the window takes no more input.
 * - A popover that closes under the pointer can stay the pointer's target. If it is then taken from its
 *   parent, the next layout of the window crashes. So a popover is refilled, never replaced.
 */

#pragma once

#include <gtk/gtk.h>

/* From now on, every popover closes when its parent leaves the screen, GTK's own included. */
void gv_popovers_close_with_parents (void);

/* Pops up @model at a point of @parent. */
void gv_context_menu_pop_up (GtkWidget *parent, double x, double y, GMenuModel *model);

/* In place of gtk_menu_button_set_menu_model() and gtk_menu_button_set_popover(). */
void gv_menu_button_set_model (GtkMenuButton *button, GMenuModel *model);
void gv_menu_button_set_content (GtkMenuButton *button, GtkWidget *content);

/* @text with its underscores doubled, so that a menu shows them. */
char *gv_menu_escape (const char *text);

void gv_menu_append_with_target (GMenu *menu, const char *label, const char *action, GVariant *target);

/* Adds an item that is named after @file and its folder. */
void gv_menu_append_file (GMenu *menu, GFile *file, const char *action, GVariant *target);
