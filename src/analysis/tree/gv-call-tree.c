/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A tree unfolded from a call graph. The file does not say which caller a function's callees worked for, so a
 * node shares out its cost as its function does as a whole:
 *
 *   the graph   a → f 75, b → f 25, f itself 40, f → g 60
 *   the tree    a → f 75 (itself ~30) → g ~45;   b → f 25 (itself ~10) → g ~15
 *
 * What differs from a recorded figure is marked as an estimate. Bottom-up shares out among callers. */

#include "analysis/tree/gv-tree-private.h"

/* A function with more calls has their sums kept, as it may appear in the tree thousands of times. */
#define MANY_EDGES 16

/* What the calls onward from a vertex cost, in one column: those that leave its cycle, and the others. */
typedef struct
{
  GvValue outside;
  GvValue inside;
} EdgeSums;

typedef struct
{
  guint8 *leads_to_match; /* for each vertex */
  guint8 *is_on_path;     /* for each vertex: whether it is on the way down to @path_end */
  guint32 path_end;
  GvIndex summed; /* pairs of a vertex and a column */
  GV_ARRAY (EdgeSums) sums;
} Source;

static void
source_free (gpointer data)
{
  Source *self = data;

  g_free (self->leads_to_match);
  g_free (self->is_on_path);
  gv_index_clear (&self->summed);
  gv_array_clear (&self->sums);
  g_free (self);
}

static inline gboolean
is_top_down (const GvTree *tree)
{
  return tree->kind == GV_TREE_TOP_DOWN;
}

static inline const GvBuckets *
get_onward_edges (const GvTree *tree)
{
  return is_top_down (tree) ? &tree->graph->outgoing : &tree->graph->incoming;
}

static inline guint32
get_far_end (const GvTree *tree, guint32 edge)
{
  const GvEdge *info = gv_call_graph_get_edge (tree->graph, edge);

  return is_top_down (tree) ? info->callee : info->caller;
}

static inline GvCost
weigh (const GvTree *tree, GvCost *rows, guint32 row, guint column)
{
  return gv_cost_to_weight (gv_call_graph_row (tree->graph, rows, row)[column],
                            tree->scope->profile->has_negative_costs);
}

/* How a node's cost is shared out, in one column. Calls that leave its cycle are scaled by @part / @whole.
 * Calls within the cycle count nested ones again, so they get only what is left. */
typedef struct
{
  GvValue part;
  GvValue whole;
  GvValue own;
  GvValue outside;
  GvValue inside;
  GvValue left_for_inside;
} Shares;

static gboolean
stays_in_cycle (const GvTree *tree, guint32 vertex, guint32 edge)
{
  return is_top_down (tree) &&
         tree->graph->components[get_far_end (tree, edge)] == tree->graph->components[vertex];
}

static EdgeSums
sum_edges (const GvTree *tree, guint32 vertex, guint column)
{
  Source *source = tree->source;
  guint32 key[2] = { vertex, column };
  guint32 index = gv_index_lookup (&source->summed, &key);
  EdgeSums sums = { 0 };
  guint n_edges = 0;

  if (index != GV_NONE)
    return source->sums.data[index];

  GV_FOR_EACH_IN_BUCKET (edge, get_onward_edges (tree), vertex)
    {
      if (get_far_end (tree, *edge) != vertex)
        *(stays_in_cycle (tree, vertex, *edge) ? &sums.inside : &sums.outside) +=
            weigh (tree, tree->graph->edge_costs.data, *edge, column);
      n_edges++;
    }

  if (n_edges > MANY_EDGES)
    {
      gv_index_intern (&source->summed, &key);
      gv_array_push (&source->sums, sums);
    }
  return sums;
}

static Shares
plan_shares (const GvTree *tree, guint32 node, guint column)
{
  const GvNode *info = gv_tree_get_node (tree, node);
  GvCallGraph *graph = tree->graph;
  GvCost cost = gv_cost_to_weight (gv_tree_get_inclusive (tree, node)[column],
                                   tree->scope->profile->has_negative_costs);
  EdgeSums sums = sum_edges (tree, info->vertex, column);
  Shares shares = { .part = cost,
                    .own = is_top_down (tree) ? weigh (tree, graph->self, info->vertex, column) : 0,
                    .outside = sums.outside,
                    .inside = sums.inside };

  /* If the parts exceed the total, cut a self cost that is an estimate anyway, not the exact calls. */
  if (graph->flags[info->vertex] & GV_VERTEX_SELF_ESTIMATE)
    shares.own = CLAMP (weigh (tree, graph->inclusive, info->vertex, column) - shares.outside, 0, shares.own);

  shares.whole = MAX (shares.own + shares.outside, cost);
  if (!(info->flags & GV_NODE_SQUEEZED))
    shares.whole = MAX (shares.whole, weigh (tree, graph->inclusive, info->vertex, column));

  shares.left_for_inside = cost - gv_weight_scale (cost, shares.own + shares.outside, shares.whole);
  shares.left_for_inside = MIN (shares.left_for_inside, gv_weight_scale (cost, shares.inside, shares.whole));
  return shares;
}

/* Works out what a new node hands on to its children, and so its self cost, without making them. */
static void
settle (GvTree *tree, guint32 node)
{
  const Source *source = tree->source;
  GvNode *info = gv_tree_get_node (tree, node);
  const GvCost *inclusive = gv_tree_get_inclusive (tree, node);

  for (guint column = 0; column < tree->graph->n_columns; column++)
    {
      GvCost handed_on = 0;

      if (!(info->flags & GV_NODE_REPEATED))
        {
          Shares shares = plan_shares (tree, node, column);

          handed_on = gv_weight_scale ((GvCost) shares.part, shares.outside, shares.whole) +
                      (GvCost) shares.left_for_inside;
          if (handed_on > 0 && (shares.part != shares.whole || shares.inside > 0))
            info->flags |= is_top_down (tree) ? GV_NODE_SELF_ESTIMATE : 0;
        }
      info->flags |= handed_on > 0 ? GV_NODE_HAS_CHILDREN : 0;
      if (is_top_down (tree))
        gv_tree_get_self (tree, node)[column] = inclusive[column] - handed_on;
      else if (handed_on > 0)
        break;
    }

  if (source->leads_to_match != NULL && source->leads_to_match[info->vertex] &&
      (info->flags & GV_NODE_HAS_CHILDREN))
    info->flags |= GV_NODE_LEADS_TO_MATCH;
}

static guint
count_onward_edges (const GvTree *tree, guint32 vertex)
{
  guint count = 0;

  GV_FOR_EACH_IN_BUCKET (edge, get_onward_edges (tree), vertex)
    count += get_far_end (tree, *edge) != vertex;
  return count;
}

/* Makes @is_on_path describe @node. It changes only below the common ancestor with the node before. */
static void
move_path (const GvTree *tree, Source *source, guint32 node)
{
  guint32 fork = source->path_end;

  for (guint32 above = node; above != fork;)
    if (gv_tree_get_node (tree, above)->depth > gv_tree_get_node (tree, fork)->depth)
      above = gv_tree_get_node (tree, above)->parent;
    else
      {
        source->is_on_path[gv_tree_get_node (tree, fork)->vertex] = FALSE;
        fork = gv_tree_get_node (tree, fork)->parent;
      }

  source->path_end = node;
  for (; node != fork; node = gv_tree_get_node (tree, node)->parent)
    source->is_on_path[gv_tree_get_node (tree, node)->vertex] = TRUE;
}

static void
make_children (GvTree *tree, guint32 node)
{
  Source *source = tree->source;
  GvCallGraph *graph = tree->graph;
  GvNode parent = *gv_tree_get_node (tree, node);
  g_autofree Shares *shares = g_new (Shares, graph->n_columns);
  g_autofree GvValue *taken = g_new0 (GvValue, 2 * (gsize) graph->n_columns);
  gboolean has_one_way = !is_top_down (tree) && count_onward_edges (tree, parent.vertex) == 1;

  move_path (tree, source, node);
  for (guint column = 0; column < graph->n_columns; column++)
    shares[column] = plan_shares (tree, node, column);

  GV_FOR_EACH_IN_BUCKET (edge, get_onward_edges (tree), parent.vertex)
    {
      guint32 vertex = get_far_end (tree, *edge);
      gboolean is_inside = stays_in_cycle (tree, parent.vertex, *edge);
      gboolean is_bridged = gv_call_graph_get_edge (graph, *edge)->is_bridged != 0;
      guint32 flags =
          (is_bridged ? GV_NODE_BRIDGED : 0) | (source->is_on_path[vertex] ? GV_NODE_REPEATED : 0);
      gboolean is_inexact = graph->edge_flags.data[*edge] != 0;
      gboolean takes_all = has_one_way;
      GvCost costs[GV_MAX_COLUMNS];
      guint32 child;

      if (vertex == parent.vertex)
        continue;

      for (guint i = 0; i < graph->n_columns; i++)
        {
          GvCost recorded = weigh (tree, graph->edge_costs.data, *edge, i);
          GvCost amount = (GvCost) (is_inside ? shares[i].left_for_inside : shares[i].part);
          GvValue whole = is_inside ? shares[i].inside : shares[i].whole;
          GvValue *sum = &taken[2 * i + is_inside];

          costs[i] = gv_weight_scale (amount, *sum + recorded, whole) - gv_weight_scale (amount, *sum, whole);
          *sum += recorded;
          is_inexact |= costs[i] != recorded;
          takes_all &= costs[i] == amount;
          if (is_inside &&
              amount < gv_weight_scale ((GvCost) shares[i].part, shares[i].inside, shares[i].whole))
            flags |= GV_NODE_SQUEEZED;
        }
      if (gv_costs_are_zero (costs, graph->n_columns))
        continue;

      if ((parent.flags & GV_NODE_ESTIMATE) || (is_inexact && !takes_all))
        flags |= GV_NODE_ESTIMATE;
      /* A count belongs to the call as a whole, and cannot be shared out. */
      if (graph->has_counts && (!is_top_down (tree) ? parent.depth == 1 : !(flags & GV_NODE_ESTIMATE)) &&
          !(graph->edge_flags.data[*edge] & GV_EDGE_COUNT_ESTIMATE))
        flags |= GV_NODE_HAS_CALLS;

      child = gv_tree_add_vertex (tree, node, vertex, is_bridged);
      gv_tree_get_node (tree, child)->flags |= flags;
      gv_tree_get_node (tree, child)->calls = graph->edge_counts.data[*edge];
      memcpy (gv_tree_get_inclusive (tree, child), costs, graph->n_columns * sizeof *costs);
      settle (tree, child);
    }
}

static void
add_entry_points (GvTree *tree)
{
  g_autoptr (GArray) points = gv_find_entry_points (tree->graph, tree->scope->profile->has_negative_costs);

  for (guint i = 0; i < points->len; i++)
    {
      const GvEntryPoint *point = &g_array_index (points, GvEntryPoint, i);
      guint32 node;

      if (gv_costs_are_zero (point->costs, tree->graph->n_columns))
        continue;

      node = gv_tree_add_vertex (tree, GV_ROOT, point->vertex, 0);
      memcpy (gv_tree_get_inclusive (tree, node), point->costs, tree->graph->n_columns * sizeof (GvCost));
      gv_tree_get_node (tree, node)->flags |= point->is_estimate ? GV_NODE_ESTIMATE : 0;
      settle (tree, node);
    }
}

static void
add_spenders (GvTree *tree)
{
  GvCallGraph *graph = tree->graph;

  for (guint32 vertex = 0; vertex < graph->n_vertices; vertex++)
    {
      const GvCost *costs = gv_call_graph_row (graph, graph->self, vertex);
      guint32 node;

      if (!(graph->flags[vertex] & GV_VERTEX_PRESENT) || gv_costs_are_zero (costs, graph->n_columns))
        continue;

      node = gv_tree_add_vertex (tree, GV_ROOT, vertex, 0);
      memcpy (gv_tree_get_inclusive (tree, node), costs, graph->n_columns * sizeof *costs);
      memcpy (gv_tree_get_self (tree, node), costs, graph->n_columns * sizeof *costs);
      gv_tree_get_node (tree, node)->flags |=
          (graph->flags[vertex] & GV_VERTEX_SELF_ESTIMATE) ? GV_NODE_ESTIMATE : 0;
      gv_tree_count_all_calls (tree, node);
      settle (tree, node);
    }
}

static void
make_any_children (GvTree *tree, guint32 node)
{
  if (node != GV_ROOT)
    make_children (tree, node);
  else if (is_top_down (tree))
    add_entry_points (tree);
  else
    add_spenders (tree);
}

static void
find_matches (GvTree *tree, Source *source)
{
  const GvCallGraph *graph = tree->graph;
  const GvBuckets *backward = is_top_down (tree) ? &graph->incoming : &graph->outgoing;
  g_auto (GvIds) queue = { 0 };

  source->leads_to_match = g_new0 (guint8, graph->n_vertices);
  for (guint32 vertex = 0; vertex < graph->n_vertices; vertex++)
    if ((graph->flags[vertex] & GV_VERTEX_PRESENT) && tree->matches[tree->scope->groups.members.data[vertex]])
      gv_array_push (&queue, vertex);
  tree->n_matches = (guint) queue.len;

  for (gsize i = 0; i < queue.len; i++)
    GV_FOR_EACH_IN_BUCKET (edge, backward, queue.data[i])
      {
        const GvEdge *info = gv_call_graph_get_edge (graph, *edge);
        guint32 vertex = is_top_down (tree) ? info->caller : info->callee;

        if (!source->leads_to_match[vertex])
          gv_array_push (&queue, vertex);
        source->leads_to_match[vertex] = TRUE;
      }
}

void
gv_call_tree_attach (GvTree *tree)
{
  Source *source = g_new0 (Source, 1);

  tree->graph = gv_scope_ref_graph (tree->scope, tree->snapshot, TRUE);
  tree->source = source;
  tree->free_source = source_free;
  tree->make_children = make_any_children;
  source->is_on_path = g_new0 (guint8, tree->graph->n_vertices);
  if (tree->matches != NULL)
    find_matches (tree, source);
}
