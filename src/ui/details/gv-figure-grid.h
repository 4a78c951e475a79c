/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A grid of every metric of one node, without rounding, each with its share of the whole. */

#pragma once

#include "analysis/tree/gv-tree.h"

#include <gtk/gtk.h>

GtkWidget *gv_figure_grid_new (const GvTree *tree, guint32 node);
