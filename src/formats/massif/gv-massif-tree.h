/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns the indented trees of a Massif file into sets of stacks. All trees share their stacks. */

#pragma once

#include "formats/gv-loader.h"

typedef struct _GvMassifTree GvMassifTree;

GvMassifTree *gv_massif_tree_new (GvBuilder *builder);
void gv_massif_tree_free (GvMassifTree *self);

typedef struct
{
  gsize depth;
  guint64 n_children;
  GvCost bytes;
  GvText label;
} GvMassifNode;

gboolean gv_massif_node_parse (GvMassifNode *node, GvText line, GError **error);

/* Whether the label visibly reaches its end, where the file may have been cut. */
gboolean gv_massif_node_is_whole (const GvMassifNode *node);

/* The tree's bytes go to @column of the builder's current set. */
void gv_massif_tree_begin (GvMassifTree *self, guint column);
gboolean gv_massif_tree_add (GvMassifTree *self, const GvMassifNode *node, GError **error);

/* Sets what @snapshot has folded, and calls it cut if the last lines promised more children than followed. */
gboolean gv_massif_tree_end (GvMassifTree *self, GvSnapshot *snapshot, GError **error);
