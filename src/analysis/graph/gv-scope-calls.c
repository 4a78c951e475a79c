/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/graph/gv-scope-calls.h"

void
gv_scope_calls_init (GvScopeCalls *self, const GvScope *scope)
{
  const GvProfile *profile = scope->profile;
  const GvCalls *recorded = &profile->calls;
  gsize n_columns = profile->n_columns;

  *self = (GvScopeCalls){ profile->n_columns, g_new0 (GvCost, profile->functions.len * n_columns),
                          g_new0 (guint8, profile->functions.len) };
  gv_array_reserve (&self->arcs, recorded->arcs.len);

  for (gsize index = 0; index < recorded->parts.len; index++)
    {
      const GvPart *part = &recorded->parts.data[index];

      if (!gv_scope_has_part (scope, index))
        continue;
      for (gsize i = part->first_self; i < part->end_self; i++)
        {
          gv_costs_add (self->self + recorded->selves.data[i] * n_columns,
                        recorded->self_costs.data + i * n_columns, profile->n_columns);
          self->is_defined[recorded->selves.data[i]] = TRUE;
        }
      for (gsize i = part->first_arc; i < part->end_arc; i++)
        gv_array_push (&self->arcs, (GvScopeArc){ recorded->arcs.data[i], 0, recorded->arc_counts.data[i],
                                                  recorded->arc_costs.data + i * n_columns });
    }
}

void
gv_scope_calls_clear (GvScopeCalls *self)
{
  g_clear_pointer (&self->self, g_free);
  g_clear_pointer (&self->is_defined, g_free);
  g_clear_pointer (&self->self_is_estimate, g_free);
  gv_array_clear (&self->arcs);
  gv_array_clear (&self->bridged_costs);
}
