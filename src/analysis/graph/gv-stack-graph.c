/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The call graph of stacks. A stack counts once for each function and edge on it, however often they recur:
 *
 *   main → f → f → g costs 10, main → f → h costs 5   gives   f 15, not 25
 *
 * Stacks that follow one another mostly share their outer frames. So the walk keeps its path, here main → f,
 * and adds a frame's sum to the graph only when it leaves that frame. */

#include "analysis/graph/gv-call-graph-private.h"

/* A visible frame on the path. */
typedef struct
{
  guint32 depth; /* from the outermost frame, hidden ones too */
  guint32 vertex;
  guint32 edge;      /* from the step before; GV_NONE if there is none, or if it is already on the path */
  gboolean is_again; /* the vertex is already on the path */
} Step;

typedef struct
{
  GvCallGraph *graph;
  const GvScope *scope;
  guint32 *vertex_of_frame; /* GV_NONE if hidden */
  guint8 *has_vertex;
  GV_ARRAY (guint8) has_edge;
  GV_ARRAY (Step) path;
  GvCost *sums;            /* a row for each step; zero past the path */
  const guint32 *last_end; /* of the stack before, just past its outermost frame */
  guint32 last_length;
} Walk;

static inline void
add_to_row (const Walk *self, GvCost *rows, guint32 row, const GvCost *costs)
{
  gv_profile_combine_costs (self->scope->profile, gv_call_graph_row (self->graph, rows, row), costs);
}

static void
leave_frames (Walk *self, guint32 depth)
{
  GvCallGraph *graph = self->graph;

  while (self->path.len > 0 && gv_array_last (&self->path).depth >= depth)
    {
      Step step = self->path.data[--self->path.len];
      GvCost *sum = gv_call_graph_row (graph, self->sums, (guint32) self->path.len);

      if (self->path.len > 0)
        add_to_row (self, self->sums, (guint32) self->path.len - 1, sum);
      if (!step.is_again)
        {
          add_to_row (self, graph->inclusive, step.vertex, sum);
          self->has_vertex[step.vertex] = FALSE;
        }
      if (step.edge != GV_NONE)
        {
          add_to_row (self, graph->edge_costs.data, step.edge, sum);
          self->has_edge.data[step.edge] = FALSE;
        }
      memset (sum, 0, graph->n_columns * sizeof *sum);
    }
}

static inline guint32
enter_edge (Walk *self, const Step *caller, const Step *callee)
{
  guint32 edge = gv_call_graph_intern_edge (
      self->graph, (GvEdge){ caller->vertex, callee->vertex, callee->depth > caller->depth + 1 });

  while (self->has_edge.len <= edge)
    gv_array_push (&self->has_edge, FALSE);
  if (self->has_edge.data[edge])
    return GV_NONE;
  self->has_edge.data[edge] = TRUE;
  return edge;
}

static inline void
enter_frame (Walk *self, guint32 vertex, guint32 depth)
{
  GvCallGraph *graph = self->graph;
  Step step = { depth, vertex, GV_NONE, self->has_vertex[vertex] };

  if (graph->has_edges && self->path.len > 0)
    step.edge = enter_edge (self, &gv_array_last (&self->path), &step);
  if (step.is_again && gv_grouping_is_by_function (self->scope->groups.grouping))
    graph->flags[vertex] |= GV_VERTEX_RECURSIVE;

  graph->flags[vertex] |= GV_VERTEX_PRESENT;
  self->has_vertex[vertex] = TRUE;
  gv_array_push (&self->path, step);
}

static void
add_stack (Walk *self, guint32 entry)
{
  const GvProfile *profile = self->scope->profile;
  const GvCost *costs = gv_profile_get_entry_costs (profile, entry);
  GvSpan stack = profile->stacks.entries.data[entry];
  const guint32 *end = profile->stacks.frames.data + stack.start + stack.length;
  guint32 length = stack.length - self->scope->site_depths[entry];
  guint32 n_shared = MIN (length, self->last_length);
  guint32 depth = 0;

  while (depth < n_shared && *(end - 1 - depth) == *(self->last_end - 1 - depth))
    depth++;
  leave_frames (self, depth);
  self->last_end = end;
  self->last_length = length;

  for (; depth < length; depth++)
    if (self->vertex_of_frame[*(end - 1 - depth)] != GV_NONE)
      enter_frame (self, self->vertex_of_frame[*(end - 1 - depth)], depth);

  if (self->path.len > 0)
    {
      add_to_row (self, self->graph->self, gv_array_last (&self->path).vertex, costs);
      add_to_row (self, self->sums, (guint32) self->path.len - 1, costs);
      return;
    }
  add_to_row (self, self->graph->self, GV_SYSTEM_CODE, costs);
  add_to_row (self, self->graph->inclusive, GV_SYSTEM_CODE, costs);
  self->graph->flags[GV_SYSTEM_CODE] |= GV_VERTEX_PRESENT;
}

void
gv_call_graph_add_stacks (GvCallGraph *graph, const GvScope *scope, GvStackSet set)
{
  const GvProfile *profile = scope->profile;
  g_autofree guint32 *vertex_of_frame = gv_ids_new_unset (profile->frames.len);
  g_autofree guint8 *has_vertex = g_new0 (guint8, graph->n_vertices);
  Walk walk = { graph, scope, vertex_of_frame, has_vertex };
  guint32 deepest = 0;

  for (guint32 i = 0; i < set.n_entries; i++)
    deepest = MAX (deepest, profile->stacks.entries.data[set.first_entry + i].length);
  walk.sums = g_new0 (GvCost, ((gsize) deepest + 1) * graph->n_columns);

  for (gsize i = 0; i < profile->frames.len; i++)
    if (!scope->hidden[profile->frames.data[i].function])
      vertex_of_frame[i] = scope->groups.of_function[profile->frames.data[i].function];

  for (guint32 entry = set.first_entry; entry < set.first_entry + set.n_entries; entry++)
    add_stack (&walk, entry);
  leave_frames (&walk, 0);

  gv_array_clear (&walk.has_edge);
  gv_array_clear (&walk.path);
  g_free (walk.sums);
}
