/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "export/gv-entry-calls.h"

void
gv_entry_calls_init (GvEntryCalls *self, const GvLinks *links, const GvScope *scope)
{
  self->counts = g_new0 (guint64, scope->profile->functions.len);
  self->costs = g_new0 (GvCost, (gsize) scope->profile->functions.len * links->n_columns);

  for (gsize i = 0; i < links->links.len; i++)
    {
      const GvLink *link = &links->links.data[i];

      if (!scope->hidden[link->arc.caller] || scope->hidden[link->arc.callee])
        continue;
      self->counts[link->arc.callee] += link->count;
      gv_costs_add (self->costs + (gsize) link->arc.callee * links->n_columns, link->costs, links->n_columns);
    }
}

static void
take_calls (GvEntryCalls *self, GvLink *bridge, guint64 wanted)
{
  guint64 taken = MIN (wanted, self->counts[bridge->arc.callee]);

  bridge->count += taken;
  self->counts[bridge->arc.callee] -= taken;
}

static void
take_costs (GvEntryCalls *self, const GvLink *bridge, guint n_columns, gboolean is_signed)
{
  GvCost *costs = self->costs + (gsize) bridge->arc.callee * n_columns;

  for (guint i = 0; i < n_columns; i++)
    costs[i] -= is_signed ? bridge->costs[i] : MIN (bridge->costs[i], costs[i]);
}

void
gv_entry_calls_settle (GvEntryCalls *self, GvLinks *links, const GvScope *scope)
{
  g_autofree guint64 *shares = g_new0 (guint64, links->links.len + 1);

  /* callgrind_annotate takes the cost of no calls for self cost, so every bridge gets one first, while there
   * are any. */
  for (gsize i = 0; i < links->links.len; i++)
    {
      GvLink *link = &links->links.data[i];

      if (!(link->flags & GV_LINK_BRIDGED))
        continue;
      shares[i] = link->count;
      link->count = 0;
      take_calls (self, link, shares[i] > 0 || (link->flags & GV_LINK_ESTIMATE));
      take_costs (self, link, links->n_columns, scope->profile->has_negative_costs);
    }

  for (gsize i = 0; i < links->links.len; i++)
    if (shares[i] > 1)
      take_calls (self, &links->links.data[i], shares[i] - 1);
}

void
gv_entry_calls_clear (GvEntryCalls *self)
{
  g_clear_pointer (&self->counts, g_free);
  g_clear_pointer (&self->costs, g_free);
}
