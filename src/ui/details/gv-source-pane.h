/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The source or machine code of one function, with its costs. */

#pragma once

#include "model/gv-document.h"

#include <gtk/gtk.h>

#define GV_TYPE_SOURCE_PANE (gv_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (GvSourcePane, gv_source_pane, GV, SOURCE_PANE, GtkWidget)

GtkWidget *gv_source_pane_new (GvDocument *document);

/* @file is a string, or 0 for the function's own; a @line of 0 is the hottest. A NULL @scope empties the
 * pane. */
void gv_source_pane_show (GvSourcePane *self, GvScope *scope, guint32 snapshot, guint32 function,
                          guint32 file, guint32 line);

void gv_source_pane_open_editor (GvSourcePane *self);
