/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One row for each vertex of a call graph. */

#include "analysis/tree/gv-tree-private.h"

guint32
gv_tree_add_vertex (GvTree *tree, guint32 parent, guint32 vertex, guint64 salt)
{
  const GvGroups *groups = &tree->scope->groups;
  guint32 node = gv_tree_add_child (tree, parent, gv_groups_get_identity (groups, vertex) + salt,
                                    groups->members.data[vertex], 0);
  GvNode *info = gv_tree_get_node (tree, node);
  guint8 flags = tree->graph->flags[vertex];

  info->vertex = vertex;
  info->flags |= ((flags & GV_VERTEX_RECURSIVE) ? GV_NODE_RECURSIVE : 0) |
                 ((flags & GV_VERTEX_IN_CYCLE) ? GV_NODE_IN_CYCLE : 0) |
                 ((flags & GV_VERTEX_SELF_ESTIMATE) ? GV_NODE_SELF_ESTIMATE : 0);
  return node;
}

void
gv_tree_count_all_calls (GvTree *tree, guint32 node)
{
  GvNode *info = gv_tree_get_node (tree, node);

  info->calls = tree->graph->calls[info->vertex];
  info->flags |= tree->graph->has_counts && info->vertex != GV_SYSTEM_CODE ? GV_NODE_HAS_CALLS : 0;
}

static void
list_functions (GvTree *tree, guint32 root)
{
  GvCallGraph *graph = tree->graph;
  gsize row_size = graph->n_columns * sizeof (GvCost);

  gv_array_reserve (&tree->nodes, graph->n_vertices);

  for (guint32 vertex = 0; vertex < graph->n_vertices; vertex++)
    {
      guint32 node;

      if (!(graph->flags[vertex] & GV_VERTEX_PRESENT))
        continue;

      node = gv_tree_add_vertex (tree, root, vertex, 0);
      gv_tree_get_node (tree, node)->flags |=
          ((graph->flags[vertex] & GV_VERTEX_LOWER_BOUND) ? GV_NODE_LOWER_BOUND : 0) |
          ((graph->flags[vertex] & GV_VERTEX_ESTIMATE) ? GV_NODE_ESTIMATE : 0);
      gv_tree_count_all_calls (tree, node);
      if (tree->vertex_costs[0] != NULL)
        continue;
      memcpy (gv_tree_get_inclusive (tree, node), gv_call_graph_row (graph, graph->inclusive, vertex),
              row_size);
      memcpy (gv_tree_get_self (tree, node), gv_call_graph_row (graph, graph->self, vertex), row_size);
    }
}

void
gv_function_list_attach (GvTree *tree)
{
  tree->graph = gv_scope_ref_graph (tree->scope, tree->snapshot, FALSE);
  tree->make_children = list_functions;

  /* A preset adds rows up, so it needs copies. */
  if (tree->preset != NULL)
    return;
  tree->vertex_costs[0] = tree->graph->inclusive;
  tree->vertex_costs[1] = tree->graph->self;
}
