/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A flame graph of a tree: each node is as wide as its cost, and its children lie beneath it. */

#pragma once

#include "analysis/tree/gv-tree.h"
#include "render/gv-canvas.h"

#define GV_FLAME_ROW_HEIGHT 22

typedef struct
{
  guint32 node;
  guint32 depth;
  double x;
  double width;
} GvFlameBox;

typedef struct
{
  GvTree *tree;
  const GvMetric *metric;
  double width;
  double height;
  GV_ARRAY (GvFlameBox) boxes; /* row by row, from left to right */
} GvFlame;

/* @zoom is the node that fills the width. Opens the nodes that are wide enough to be seen. A metric that does
 * not add up gives way to the profile's default. In a comparison a width is the sum of both runs. */
GvFlame *gv_flame_new (GvTree *tree, const GvMetric *metric, guint32 zoom, double width);
void gv_flame_free (GvFlame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvFlame, gv_flame_free)

/* Draws the rows within the canvas's clip. @selected and @hovered are nodes, or GV_NONE. */
void gv_flame_draw (const GvFlame *self, const GvCanvas *canvas, guint32 selected, guint32 hovered);

const GvFlameBox *gv_flame_find_box_at (const GvFlame *self, double x, double y);
const GvFlameBox *gv_flame_find_box (const GvFlame *self, guint32 node);

/* “1.00 MiB (48.2%)” */
char *gv_flame_dup_figures (const GvFlame *self, guint32 node);

/* What the widths and colours mean, and whether they are estimates. */
char *gv_flame_dup_caption (const GvFlame *self);
