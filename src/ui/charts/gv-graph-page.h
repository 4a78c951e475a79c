/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The call graph of a document, with its controls. It works only while it is mapped. */

#pragma once

#include "model/gv-document.h"

#include <adwaita.h>

#define GV_TYPE_GRAPH_PAGE (gv_graph_page_get_type ())
G_DECLARE_FINAL_TYPE (GvGraphPage, gv_graph_page, GV, GRAPH_PAGE, GtkWidget)

GtkWidget *gv_graph_page_new (GvDocument *document);
gboolean gv_graph_page_is_laying_out (GvGraphPage *self);
