/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/gv-arenas.h"

#include "core/names/gv-known-code.h"

#define ARENA_BYTES (64 << 20)

/* A large block that malloc maps has a header, and so is never a whole number of arenas. */
static gboolean
is_arena (const GvProfile *profile, guint32 entry)
{
  GvSpan stack = profile->stacks.entries.data[entry];
  gboolean has_arena_size = *gv_profile_get_entry_costs (profile, entry) % ARENA_BYTES == 0;

  for (guint32 i = 0; i < stack.length; i++)
    {
      guint32 function = profile->frames.data[profile->stacks.frames.data[stack.start + i]].function;
      const char *name = gv_profile_get_string (profile, gv_profile_get_function (profile, function)->name);

      if (gv_is_known (GV_KNOWN_ARENA_NAME, name) ||
          (has_arena_size && gv_is_known (GV_KNOWN_ALLOCATOR_NAME, name)))
        return TRUE;
    }
  return FALSE;
}

double
gv_sum_arenas (const GvScope *scope, guint32 snapshot, const guint64 *identity)
{
  GvStackSet set = gv_scope_get_entries (scope, snapshot);
  double sum = 0;

  for (guint32 i = 0; scope->profile->timeline.counts_pages && i < set.n_entries; i++)
    {
      guint32 entry = set.first_entry + i;
      GvCost bytes = *gv_profile_get_entry_costs (scope->profile, entry);
      GvFrame site = gv_scope_find_site (scope, entry);

      if (bytes >= ARENA_BYTES / 2 &&
          (identity == NULL || gv_scope_identify_site (scope, site.function, site.line) == *identity) &&
          is_arena (scope->profile, entry))
        sum += (double) bytes;
    }
  return sum;
}
