/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The profiles that were opened lately, kept in the desktop's list of recent files. */

#pragma once

#include <gtk/gtk.h>

void gv_recent_files_add (GFile *file);

/* A GtkMenuButtonCreatePopupFunc. Its items activate win.open-uris. */
void gv_recent_files_fill_menu (GtkMenuButton *button, gpointer user_data);
