#pragma once

#include "model/gv-document.h"

#include <adwaita.h>

#define GV_TYPE_SOURCE_PANE (gv_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (GvSourcePane, gv_source_pane, GV, SOURCE_PANE, AdwBin)

GtkWidget *gv_source_pane_new (GvDocument *document);
void gv_source_pane_show (GvSourcePane *self, GvScope *scope, guint32 snapshot, guint32 function,
                          guint32 file, guint32 line);
void gv_source_pane_open_editor (GvSourcePane *self);
