/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opens a source file in the user's text editor, on the display of a widget. */

#pragma once

#include <gtk/gtk.h>

gboolean gv_source_editor_open (GtkWidget *widget, const char *path, GError **error);
