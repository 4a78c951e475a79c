/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/gv-relatives.h"

#include "analysis/graph/gv-call-graph.h"
#include "analysis/gv-lines.h"

GArray *
gv_list_stack (const GvScope *scope, guint32 entry)
{
  const GvProfile *profile = scope->profile;
  GvSpan stack = profile->stacks.entries.data[entry];
  GArray *frames = g_array_sized_new (FALSE, FALSE, sizeof (GvRelative), stack.length);

  for (guint32 i = 0; i < stack.length; i++)
    {
      GvFrame frame = profile->frames.data[profile->stacks.frames.data[stack.start + i]];
      GvRelative relative = { frame.function, frame.line,           scope->hidden[frame.function],
                              FALSE,          gv_figure_missing (), gv_figure_missing () };

      g_array_append_val (frames, relative);
    }
  return frames;
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  double first = gv_figure_to_double (((const GvRelative *) a)->cost);
  double second = gv_figure_to_double (((const GvRelative *) b)->cost);

  return (first < second) - (first > second);
}

static GArray *
list_edges (GvScope *scope, guint32 snapshot, guint32 function, const GvMetric *metric, gboolean goes_up)
{
  g_autoptr (GvCallGraph) graph = gv_scope_ref_graph (scope, snapshot, TRUE);
  GArray *relatives = g_array_new (FALSE, FALSE, sizeof (GvRelative));

  GV_FOR_EACH_IN_BUCKET (index, goes_up ? &graph->incoming : &graph->outgoing,
                         scope->groups.of_function[function])
    {
      const GvEdge *edge = gv_call_graph_get_edge (graph, *index);
      GvRelative relative = {
        scope->groups.members.data[goes_up ? edge->caller : edge->callee],
        0,
        FALSE,
        edge->is_bridged != 0,
        gv_call_graph_read_edge (graph, *index, metric),
        gv_call_graph_read_edge_count (graph, *index),
      };

      g_array_append_val (relatives, relative);
    }
  return relatives;
}

GArray *
gv_list_callers (GvScope *scope, guint32 snapshot, guint32 function, const GvMetric *metric)
{
  GArray *callers = list_edges (scope, snapshot, function, metric, TRUE);

  g_array_sort (callers, compare_costs);
  return callers;
}

static void
add_hidden_callees (GArray *callees, GvScope *scope, guint32 function, const GvMetric *metric)
{
  g_autoptr (GvLines) lines = gv_lines_new (scope, GV_NONE, scope->groups.of_function[function], FALSE);
  g_auto (GvIndex) targets = { 0 };
  guint first = callees->len;

  for (gsize i = 0; i < lines->lines.len; i++)
    {
      const GvLine *line = &lines->lines.data[i];
      GvRelative *callee;
      guint index;

      if (line->position.kind != GV_RECORD_CALL || !scope->hidden[line->position.target])
        continue;

      index = first + gv_index_intern (&targets, &line->position.target);
      if (index == callees->len)
        g_array_append_vals (
            callees,
            &(GvRelative){ line->position.target, 0, TRUE,
                           .calls.flags = scope->profile->calls.has_counts ? 0 : GV_FIGURE_MISSING },
            1);

      callee = &g_array_index (callees, GvRelative, index);
      callee->cost.value += gv_metric_sum (metric, gv_lines_get_costs (lines, i));
      callee->cost.flags |= line->is_nested ? GV_FIGURE_MISSING : 0;
      callee->calls.value += line->count;
    }
}

GArray *
gv_list_callees (GvScope *scope, guint32 snapshot, guint32 function, const GvMetric *metric)
{
  GArray *callees = list_edges (scope, snapshot, function, metric, FALSE);

  if (scope->hides_any && gv_profile_has (scope->profile, GV_HAS_CALLS))
    add_hidden_callees (callees, scope, function, metric);
  g_array_sort (callees, compare_costs);
  return callees;
}
