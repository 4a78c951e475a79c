/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/graph/gv-rings.h"

/* Members that cheap calls join settle in a few rounds. Those in a deep recursion would take thousands, but
 * they are truly mixed, so the average that they start from is right. */
#define N_ROUNDS 24

void
gv_rings_init (GvRings *self, const GvScopeCalls *calls, guint32 n_functions, const guint32 *holders)
{
  g_autofree guint32 *rings = gv_ids_new_unset (calls->arcs.len);

  *self = (GvRings){ calls, .spent = g_new0 (double, n_functions), .came_back = g_new0 (double, n_functions),
                     .shares = g_new0 (double, n_functions), .sums = g_new0 (double, n_functions) };
  for (guint32 function = 0; function < n_functions; function++)
    self->spent[function] = (double) calls->self[(gsize) function * calls->n_columns];

  for (gsize i = 0; i < calls->arcs.len; i++)
    {
      GvArc arc = calls->arcs.data[i].ends;

      if (arc.caller == arc.callee)
        continue;
      self->spent[arc.caller] += (double) calls->arcs.data[i].costs[0];
      if (holders[arc.caller] == holders[arc.callee])
        rings[i] = holders[arc.caller];
    }
  gv_buckets_init (&self->inner_arcs, n_functions, calls->arcs.len, rings, sizeof *rings);
}

void
gv_rings_clear (GvRings *self)
{
  gv_buckets_clear (&self->inner_arcs);
  g_free (self->spent);
  g_free (self->came_back);
  g_free (self->shares);
  g_free (self->sums);
}

void
gv_rings_estimate_shares (GvRings *self, guint32 holder, double average, double least_cost)
{
  const GvScopeArc *arcs = self->calls->arcs.data;

  /* Each member of a ring is the caller of one of its arcs. */
  self->shares[holder] = average;
  GV_FOR_EACH_IN_BUCKET (arc, &self->inner_arcs, holder)
    self->shares[arcs[*arc].ends.caller] = average;

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      GV_FOR_EACH_IN_BUCKET (arc, &self->inner_arcs, holder)
        self->sums[arcs[*arc].ends.caller] = self->came_back[arcs[*arc].ends.caller];
      GV_FOR_EACH_IN_BUCKET (arc, &self->inner_arcs, holder)
        if ((double) arcs[*arc].costs[0] >= least_cost)
          self->sums[arcs[*arc].ends.caller] +=
              (double) arcs[*arc].costs[0] * self->shares[arcs[*arc].ends.callee];
      GV_FOR_EACH_IN_BUCKET (arc, &self->inner_arcs, holder)
        {
          guint32 member = arcs[*arc].ends.caller;

          self->shares[member] = MIN (self->sums[member] / MAX (self->spent[member], 1), 1);
        }
    }
}
