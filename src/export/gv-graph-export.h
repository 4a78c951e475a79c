/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The call graph as a file. */

#pragma once

#include "analysis/graph/gv-graph-pruning.h"
#include "export/gv-picture.h"

/* Blocks while Graphviz runs. Without a picture's @format it writes DOT, which needs no Graphviz. */
GBytes *gv_graph_export (GvScope *scope, const GvGraphOptions *options, GvPictureFormat format,
                         GError **error);
