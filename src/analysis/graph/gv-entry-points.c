/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/graph/gv-call-graph.h"

static void
clear_entry_point (gpointer data)
{
  g_free (((GvEntryPoint *) data)->costs);
}

/* One row for each component: what it spends beyond what its callers paid. */
static GvValue *
sum_unpaid (GvCallGraph *graph, gboolean is_signed)
{
  gsize n_columns = graph->n_columns;
  GvValue *unpaid = g_new0 (GvValue, graph->n_vertices * n_columns);

  for (guint32 vertex = 0; vertex < graph->n_vertices; vertex++)
    for (guint i = 0; i < n_columns && (graph->flags[vertex] & GV_VERTEX_PRESENT); i++)
      unpaid[graph->components[vertex] * n_columns + i] +=
          gv_cost_to_weight (gv_call_graph_row (graph, graph->self, vertex)[i], is_signed);

  for (gsize i = 0; i < graph->excesses.len; i++)
    {
      GvExcess excess = graph->excesses.data[i];

      unpaid[graph->components[excess.vertex] * n_columns + excess.column] += excess.cost;
      unpaid[graph->components[GV_SYSTEM_CODE] * n_columns + excess.column] -= excess.cost;
    }

  for (guint32 edge = 0; edge < graph->edges.len; edge++)
    for (guint i = 0; i < n_columns; i++)
      {
        GvCost cost =
            gv_cost_to_weight (gv_call_graph_row (graph, graph->edge_costs.data, edge)[i], is_signed);

        unpaid[graph->components[gv_call_graph_get_edge (graph, edge)->caller] * n_columns + i] += cost;
        unpaid[graph->components[gv_call_graph_get_edge (graph, edge)->callee] * n_columns + i] -= cost;
      }
  return unpaid;
}

/* A cycle is taken to be entered by its largest member. */
static guint32 *
find_heads (GvCallGraph *graph)
{
  guint32 *heads = gv_ids_new_unset (graph->n_vertices);

  for (guint32 vertex = 0; vertex < graph->n_vertices; vertex++)
    {
      guint32 *head = &heads[graph->components[vertex]];

      if ((graph->flags[vertex] & GV_VERTEX_PRESENT) &&
          (*head == GV_NONE || *gv_call_graph_row (graph, graph->inclusive, vertex) >
                                   *gv_call_graph_row (graph, graph->inclusive, *head)))
        *head = vertex;
    }
  return heads;
}

/* What an estimated call leaves over is an estimate too. */
static gboolean
is_uncertain (const GvCallGraph *graph, guint32 vertex)
{
  GV_FOR_EACH_IN_BUCKET (edge, &graph->incoming, vertex)
    if (gv_call_graph_get_edge (graph, *edge)->caller != vertex && graph->edge_flags.data[*edge] != 0)
      return TRUE;
  return (graph->flags[vertex] & GV_VERTEX_ESTIMATE) != 0;
}

static int
compare_entry_points (gconstpointer a, gconstpointer b)
{
  return GV_COMPARE (*((const GvEntryPoint *) a)->costs, *((const GvEntryPoint *) b)->costs);
}

/* The calls of some producers do not add up, so the entry points can exceed the total. Up to 1% is rounding,
 * and is taken from the smallest, which are not real ones. More than that is taken from all in proportion. */
static void
fit_to_total (GArray *points, guint column, GvCost total)
{
  GvValue sum = 0;
  GvValue passed = 0;

  for (guint i = 0; i < points->len; i++)
    sum += g_array_index (points, GvEntryPoint, i).costs[column];

  for (guint i = 0; i < points->len && sum > total; i++)
    {
      GvEntryPoint *point = &g_array_index (points, GvEntryPoint, i);
      GvCost cost = point->costs[column];

      if (sum - total <= total / 100)
        point->costs[column] -= (GvCost) CLAMP (sum - total - passed, 0, (GvValue) cost);
      else
        point->costs[column] =
            gv_weight_scale (total, passed + cost, sum) - gv_weight_scale (total, passed, sum);
      point->is_estimate |= point->costs[column] != cost;
      passed += cost;
    }
}

GArray *
gv_find_entry_points (GvCallGraph *graph, gboolean is_signed)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (GvEntryPoint));
  g_autofree GvValue *unpaid = sum_unpaid (graph, is_signed);
  g_autofree guint32 *heads = find_heads (graph);

  g_array_set_clear_func (points, clear_entry_point);
  for (gsize component = 0; component < graph->n_vertices; component++)
    {
      GvCost costs[GV_MAX_COLUMNS];

      if (heads[component] == GV_NONE)
        continue;
      for (guint i = 0; i < graph->n_columns; i++)
        costs[i] = (GvCost) CLAMP (unpaid[component * graph->n_columns + i], 0,
                                   is_signed ? G_MAXINT64 : (GvValue) graph->totals[i]);

      if (!gv_costs_are_zero (costs, graph->n_columns))
        {
          GvEntryPoint point = { heads[component], is_uncertain (graph, heads[component]),
                                 g_memdup2 (costs, graph->n_columns * sizeof *costs) };

          g_array_append_val (points, point);
        }
    }

  g_array_sort (points, compare_entry_points);
  for (guint column = 0; column < graph->n_columns && !is_signed; column++)
    fit_to_total (points, column, graph->totals[column]);
  return points;
}
