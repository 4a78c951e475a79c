/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "query/gv-relatives.h"

#include "analysis/graph/gv-call-graph.h"
#include "analysis/gv-lines.h"

#include <glib/gi18n.h>

GArray *
gv_list_stack (const GvScope *scope, guint32 entry)
{
  const GvProfile *profile = scope->profile;
  GvSpan stack = profile->stacks.entries.data[entry];
  GArray *frames = g_array_sized_new (FALSE, FALSE, sizeof (GvRelative), stack.length);

  for (guint32 i = 0; i < stack.length; i++)
    {
      GvFrame frame = profile->frames.data[profile->stacks.frames.data[stack.start + i]];
      GvRelative relative = { frame.function,   frame.line,           scope->hidden[frame.function],
                              .is_frame = TRUE, gv_figure_missing (), gv_figure_missing () };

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
        .is_bridged = edge->is_bridged != 0,
        .cost = gv_call_graph_read_edge (graph, *index, metric),
        .calls = gv_call_graph_read_edge_count (graph, *index),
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

char *
gv_relative_dup_label (const GvRelative *self, const GvScope *scope)
{
  return gv_grouping_dup_label (self->is_frame ? GV_GROUP_BY_FUNCTION : scope->groups.grouping,
                                scope->profile, self->function);
}

char *
gv_relative_dup_place (const GvRelative *self, const GvScope *scope)
{
  if (self->is_bridged)
    return g_strdup (_("via hidden code"));
  if (self->is_frame || gv_grouping_is_by_function (scope->groups.grouping))
    return gv_function_dup_place (scope->profile, self->function, self->line);
  return NULL;
}

char *
gv_relative_dup_figures (const GvRelative *self, GvUnit unit, double whole)
{
  g_autofree char *calls = gv_figure_format (self->calls, (GvUnit){ GV_UNIT_COUNT });
  g_autofree char *cost =
      whole > 0 ? gv_figure_format (gv_figure_share (self->cost, whole), (GvUnit){ GV_UNIT_PERCENT })
                : gv_figure_format (self->cost, unit);

  return g_strconcat (calls, *calls != '\0' ? "×" : "", *calls != '\0' && *cost != '\0' ? " · " : "", cost,
                      NULL);
}
