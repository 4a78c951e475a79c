/* SPDX-License-Identifier: GPL-3.0-or-later */

/* GtkSourceView reads some two hundred files when first used, so it is loaded on demand and off the main
 * thread. */

#pragma once

#include <gtk/gtk.h>

void gv_source_highlighting_load (GObject *owner, GAsyncReadyCallback callback);
gboolean gv_source_highlighting_is_loaded (void);

/* These need it loaded. The view follows the light or dark style. */
GtkTextView *gv_source_highlighting_new_view (void);

/* Highlights all of the text now, in the language of @path. */
void gv_source_highlighting_apply (GtkTextView *view, const char *path);
