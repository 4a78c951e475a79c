/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The call graph as a file. */

#pragma once

#include "analysis/graph/gv-graph-pruning.h"

#include <gio/gio.h>

/* The name must end in .dot, .svg, .png or .pdf. */
gboolean gv_graph_export_check_path (const char *path, GError **error);

/* The contents for a file named @path. Blocks while Graphviz runs, which a DOT file does not need. */
GBytes *gv_graph_export (GvScope *scope, const GvGraphOptions *options, const char *path,
                         GCancellable *cancellable, GError **error);
