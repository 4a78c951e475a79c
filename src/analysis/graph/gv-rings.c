/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/graph/gv-rings.h"

/* Members that cheap calls join settle in a few rounds. Those in a deep recursion would take thousands, but
 * they are truly mixed, so the average that they start from is right. */
#define N_ROUNDS 24

void
gv_rings_init (GvRings *self, const GvLinks *links, guint32 n_functions, const guint32 *holders)
{
  g_autofree guint32 *rings = gv_ids_new_unset (links->links.len);

  *self = (GvRings){ links, .spent = g_new0 (double, n_functions), .came_back = g_new0 (double, n_functions),
                     .shares = g_new0 (double, n_functions), .sums = g_new0 (double, n_functions) };
  for (guint32 function = 0; function < n_functions; function++)
    self->spent[function] = (double) links->self[(gsize) function * links->n_columns];

  for (gsize i = 0; i < links->links.len; i++)
    {
      GvArc arc = links->links.data[i].arc;

      if (arc.caller == arc.callee)
        continue;
      self->spent[arc.caller] += (double) links->links.data[i].costs[0];
      if (holders[arc.caller] == holders[arc.callee])
        rings[i] = holders[arc.caller];
    }
  gv_buckets_init (&self->inner_links, n_functions, links->links.len, rings, sizeof *rings);
}

void
gv_rings_clear (GvRings *self)
{
  gv_buckets_clear (&self->inner_links);
  g_free (self->spent);
  g_free (self->came_back);
  g_free (self->shares);
  g_free (self->sums);
}

void
gv_rings_estimate_shares (GvRings *self, guint32 holder, double average, double least_cost)
{
  const GvLink *links = self->links->links.data;

  /* Each member of a ring is the caller of one of its links. */
  self->shares[holder] = average;
  GV_FOR_EACH_IN_BUCKET (link, &self->inner_links, holder)
    self->shares[links[*link].arc.caller] = average;

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      GV_FOR_EACH_IN_BUCKET (link, &self->inner_links, holder)
        self->sums[links[*link].arc.caller] = self->came_back[links[*link].arc.caller];
      GV_FOR_EACH_IN_BUCKET (link, &self->inner_links, holder)
        if ((double) links[*link].costs[0] >= least_cost)
          self->sums[links[*link].arc.caller] +=
              (double) links[*link].costs[0] * self->shares[links[*link].arc.callee];
      GV_FOR_EACH_IN_BUCKET (link, &self->inner_links, holder)
        {
          guint32 member = links[*link].arc.caller;

          self->shares[member] = MIN (self->sums[member] / MAX (self->spent[member], 1), 1);
        }
    }
}
