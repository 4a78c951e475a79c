/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "export/gv-entry-calls.h"

void
gv_entry_calls_init (GvEntryCalls *self, const GvScopeCalls *calls, const GvScope *scope)
{
  self->counts = g_new0 (guint64, scope->profile->functions.len);
  self->costs = g_new0 (GvCost, (gsize) scope->profile->functions.len * calls->n_columns);

  for (gsize i = 0; i < calls->arcs.len; i++)
    {
      const GvScopeArc *arc = &calls->arcs.data[i];

      if (!scope->hidden[arc->ends.caller] || scope->hidden[arc->ends.callee])
        continue;
      self->counts[arc->ends.callee] += arc->count;
      gv_costs_add (self->costs + (gsize) arc->ends.callee * calls->n_columns, arc->costs, calls->n_columns);
    }
}

static void
take_calls (GvEntryCalls *self, GvScopeArc *bridged, guint64 wanted)
{
  guint64 taken = MIN (wanted, self->counts[bridged->ends.callee]);

  bridged->count += taken;
  self->counts[bridged->ends.callee] -= taken;
}

static void
take_costs (GvEntryCalls *self, const GvScopeArc *bridged, guint n_columns, gboolean is_signed)
{
  GvCost *costs = self->costs + (gsize) bridged->ends.callee * n_columns;

  for (guint i = 0; i < n_columns; i++)
    costs[i] -= is_signed ? bridged->costs[i] : MIN (bridged->costs[i], costs[i]);
}

void
gv_entry_calls_settle (GvEntryCalls *self, GvScopeCalls *calls, const GvScope *scope)
{
  g_autofree guint64 *shares = g_new0 (guint64, calls->arcs.len + 1);

  /* callgrind_annotate reads an arc with 0 calls as self cost, so each gets one first, while they last. */
  for (gsize i = 0; i < calls->arcs.len; i++)
    {
      GvScopeArc *arc = &calls->arcs.data[i];

      if (!(arc->flags & GV_ARC_BRIDGED))
        continue;
      shares[i] = arc->count;
      arc->count = 0;
      take_calls (self, arc, shares[i] > 0 || (arc->flags & GV_ARC_ESTIMATE));
      take_costs (self, arc, calls->n_columns, scope->profile->has_negative_costs);
    }

  for (gsize i = 0; i < calls->arcs.len; i++)
    if (shares[i] > 1)
      take_calls (self, &calls->arcs.data[i], shares[i] - 1);
}

void
gv_entry_calls_clear (GvEntryCalls *self)
{
  g_clear_pointer (&self->counts, g_free);
  g_clear_pointer (&self->costs, g_free);
}
