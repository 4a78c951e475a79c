/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Syntax highlighting with GtkSourceView. Listing its languages reads some two hundred files, so a worker
 * does that on demand. All else belongs to the main thread. */

#pragma once

#include <gtk/gtk.h>

void gv_source_highlighting_load (GAsyncReadyCallback callback, gpointer user_data);
gboolean gv_source_highlighting_is_loaded (void);

/* These need it loaded. The view follows the light or dark style. */
GtkTextView *gv_source_highlighting_new_view (void);

/* Highlights all of the text now, in the language of @path. */
void gv_source_highlighting_apply (GtkTextView *view, const char *path);
