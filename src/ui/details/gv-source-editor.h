/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* Opens the file at @path in the user's text editor, on the display of @widget. */
gboolean gv_source_editor_open (GtkWidget *widget, const char *path, GError **error);
