/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/tree/gv-tree-private.h"

static double
measure (const GvTree *tree, guint32 node)
{
  const GvMetric *metric = gv_profile_find_metric (tree->scope->profile, tree->preset->metric);

  return (double) gv_metric_sum (metric, gv_tree_get_inclusive (tree, node));
}

static gboolean
is_large (const GvTree *tree, guint32 node)
{
  return measure (tree, node) >= tree->preset->least_share * measure (tree, GV_ROOT);
}

static gboolean
is_significant (const GvTree *tree, guint32 node)
{
  return is_large (tree, node) &&
         (tree->preset->passes == NULL ||
          tree->preset->passes (tree->scope->profile, gv_tree_get_inclusive (tree, node)));
}

/* Returns, for each node, the extra child that can take its insignificant ones, or GV_NONE. No child can be
 * added later, so each gets one now, which stays dropped unless it is used. */
static GvIds
open_large_nodes (GvTree *tree)
{
  GvIds spares = { 0 };

  for (guint32 node = GV_ROOT; node < tree->nodes.len; node++)
    {
      gv_array_push (&spares, GV_NONE);
      if (node == GV_ROOT || is_large (tree, node))
        gv_tree_expand (tree, node);
      if (gv_tree_get_node (tree, node)->n_children == 0)
        continue;

      spares.data[node] = gv_tree_add_child (tree, node, 1, GV_SYSTEM_CODE, 0);
      gv_tree_get_node (tree, spares.data[node])->flags |= GV_NODE_INSIGNIFICANT | GV_NODE_DROPPED;
    }
  return spares;
}

void
gv_preset_prune (GvTree *tree)
{
  const GvProfile *profile = tree->scope->profile;
  g_autofree guint8 *is_kept = NULL;
  g_auto (GvIds) spares = { 0 };

  /* With a total of 0 every row reaches its share, and none would be folded. */
  if (tree->preset->passes == NULL && measure (tree, GV_ROOT) == 0)
    return;

  spares = open_large_nodes (tree);
  is_kept = g_new0 (guint8, tree->nodes.len);

  /* Backwards, so that children are judged first: a node that leads to a significant row is kept. */
  for (guint32 node = (guint32) spares.len; node-- > GV_ROOT + 1;)
    {
      GvNode *info = gv_tree_get_node (tree, node);
      guint32 spare = spares.data[info->parent];

      if (node == spare)
        continue;
      if (is_kept[node] || is_significant (tree, node))
        {
          is_kept[info->parent] = TRUE;
          continue;
        }

      info->flags |= GV_NODE_DROPPED;
      gv_tree_get_node (tree, spare)->flags &= ~GV_NODE_DROPPED;
      gv_tree_get_node (tree, spare)->n_folded++;
      gv_profile_combine_costs (profile, gv_tree_get_inclusive (tree, spare),
                                gv_tree_get_inclusive (tree, node));
      gv_profile_combine_costs (profile, gv_tree_get_self (tree, spare), gv_tree_get_self (tree, node));
    }
}
