/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/tree/gv-tree.h"

#include <gtk/gtk.h>

/* Every metric of one node, exactly, each with its share of the whole. */
GtkWidget *gv_figure_grid_new (const GvTree *tree, guint32 node);
