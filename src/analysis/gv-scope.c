/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/gv-scope.h"

#include "analysis/graph/gv-call-graph.h"
#include "analysis/gv-series.h"

G_DEFINE_FINAL_TYPE (GvScope, gv_scope, G_TYPE_OBJECT)

static void
gv_scope_finalize (GObject *object)
{
  GvScope *self = GV_SCOPE (object);

  g_clear_pointer (&self->graph, gv_call_graph_unref);
  g_clear_pointer (&self->series, gv_series_free);
  gv_groups_clear (&self->groups);
  g_free (self->site_depths);
  g_free (self->hidden);
  g_free (self->parts);
  g_object_unref (self->ownership);
  g_object_unref (self->profile);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (gv_scope_parent_class)->finalize (object);
}

static void
gv_scope_class_init (GvScopeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_scope_finalize;
}

static void
gv_scope_init (GvScope *self)
{
  g_mutex_init (&self->lock);
}

GvScope *
gv_scope_new (GvProfile *profile, const GvScopeOptions *options)
{
  GvScope *self = g_object_new (GV_TYPE_SCOPE, NULL);

  self->profile = g_object_ref (profile);
  self->ownership =
      options->ownership != NULL ? g_object_ref (options->ownership) : gv_ownership_new (profile);
  self->hidden = gv_filter_apply (&options->filter, self->ownership);
  self->hides_any = memchr (self->hidden, TRUE, profile->functions.len) != NULL;
  self->parts = g_memdup2 (options->parts, profile->calls.parts.len);
  self->is_matched = options->identities != NULL;
  gv_groups_init (&self->groups, profile, options->grouping, options->identities);
  return self;
}

GvCallGraph *
gv_scope_ref_graph (GvScope *self, guint32 snapshot, gboolean needs_edges)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->graph != NULL && needs_edges && !self->graph->has_edges &&
      gv_profile_has (self->profile, GV_HAS_CALLS))
    gv_call_graph_add_edges (self->graph, self);

  if (self->graph != NULL && (self->graph->stack_set != gv_profile_get_stack_set (self->profile, snapshot) ||
                              (needs_edges && !self->graph->has_edges)))
    g_clear_pointer (&self->graph, gv_call_graph_unref);
  if (self->graph == NULL)
    self->graph = gv_call_graph_new (self, snapshot, needs_edges);
  return gv_call_graph_ref (self->graph);
}

const GvSeries *
gv_scope_get_series (GvScope *self)
{
  if (g_once_init_enter (&self->series))
    g_once_init_leave (&self->series, gv_series_new (self));
  return self->series;
}

void
gv_scope_sum_costs (const GvScope *self, guint32 snapshot, GvCost *totals)
{
  gv_profile_sum_costs (self->profile, gv_profile_get_stack_set (self->profile, snapshot), self->parts,
                        totals);
}

GvStackSet
gv_scope_get_entries (const GvScope *self, guint32 snapshot)
{
  guint32 set = gv_profile_get_stack_set (self->profile, snapshot);

  return set != GV_NONE ? self->profile->stacks.sets.data[set] : (GvStackSet){ 0 };
}

/* Under a framework or a template library most of each stack is hidden, and every view starts by skipping it.
 */
static guint32 *
find_site_depths (const GvScope *self)
{
  const GvProfile *profile = self->profile;
  g_autofree guint8 *is_hidden = g_new0 (guint8, profile->frames.len + 1);
  guint32 *depths = g_new0 (guint32, profile->stacks.entries.len + 1);

  for (gsize i = 0; i < profile->frames.len; i++)
    is_hidden[i] = self->hidden[profile->frames.data[i].function];

  for (gsize entry = 0; self->hides_any && entry < profile->stacks.entries.len; entry++)
    {
      GvSpan stack = profile->stacks.entries.data[entry];
      const guint32 *frames = profile->stacks.frames.data + stack.start;
      guint32 depth = 0;

      while (depth < stack.length && is_hidden[frames[depth]])
        depth++;
      depths[entry] = depth;
    }
  return depths;
}

const guint32 *
gv_scope_get_site_depths (const GvScope *self)
{
  guint32 **depths = (guint32 **) &self->site_depths;

  if (g_once_init_enter (depths))
    g_once_init_leave (depths, find_site_depths (self));
  return *depths;
}

GvFrame
gv_scope_find_site (const GvScope *self, guint32 entry)
{
  const GvProfile *profile = self->profile;
  GvSpan stack = profile->stacks.entries.data[entry];
  guint32 depth = gv_scope_get_site_depths (self)[entry];

  if (depth == stack.length)
    return (GvFrame){ .function = GV_SYSTEM_CODE };
  return profile->frames.data[profile->stacks.frames.data[stack.start + depth]];
}
