/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-address-match.h"

#include "core/names/gv-naming.h"

/* What the two runs say about one address. */
typedef struct
{
  guint32 pool;
  guint8 is_seen[2];
  guint8 has_callers[2];
  guint8 has_callees[2];
  guint8 shares_caller;
  guint8 shares_callee;
} Address;

/* The addresses of one object. */
typedef struct
{
  gsize n_seen[2];
  gsize n_matches;
} Pool;

typedef struct
{
  guint64 **identities;
  gboolean has_only_stacks;
  guint32 *address_of_function[2]; /* GV_NONE if it has a name */
  GvIndex address_keys;
  GV_ARRAY (Address) addresses;
  GvIndex pool_keys;
  GV_ARRAY (Pool) pools;
  GvIndex calls_before;
} Matcher;

static void
add_addresses (Matcher *self, const GvProfile *profile, int side)
{
  self->address_of_function[side] = gv_ids_new_unset (profile->functions.len);
  for (guint32 function = 0; function < profile->functions.len; function++)
    {
      guint64 *identity = &self->identities[side][function];
      guint64 number;
      guint32 pool;
      guint32 address;

      if (!gv_function_get_address (profile, function, &number))
        continue;

      if ((pool = gv_index_intern (&self->pool_keys, identity)) == self->pools.len)
        gv_array_push (&self->pools, (Pool){ 0 });
      *identity = gv_hash_mix (*identity, number);
      if ((address = gv_index_intern (&self->address_keys, identity)) == self->addresses.len)
        gv_array_push (&self->addresses, (Address){ pool });

      self->pools.data[pool].n_seen[side] += !self->addresses.data[address].is_seen[side];
      self->addresses.data[address].is_seen[side] = TRUE;
      self->address_of_function[side][function] = address;
    }
}

static void
add_call (Matcher *self, int side, guint32 caller, guint32 callee)
{
  guint64 call[2] = { self->identities[side][caller], self->identities[side][callee] };
  guint32 from = self->address_of_function[side][caller];
  guint32 to = self->address_of_function[side][callee];
  gboolean is_shared;

  if ((from == GV_NONE && to == GV_NONE) || from == to)
    return;

  if (side == 0)
    gv_index_intern (&self->calls_before, &call);
  is_shared = side == 1 && gv_index_lookup (&self->calls_before, &call) != GV_NONE;

  if (from != GV_NONE)
    {
      self->addresses.data[from].has_callees[side] = TRUE;
      self->addresses.data[from].shares_callee |= is_shared;
    }
  if (to != GV_NONE)
    {
      self->addresses.data[to].has_callers[side] = TRUE;
      self->addresses.data[to].shares_caller |= is_shared;
    }
}

static void
add_calls (Matcher *self, const GvProfile *profile, int side)
{
  const GvStacks *stacks = &profile->stacks;
  g_autofree guint8 *is_done = g_new0 (guint8, stacks->frames.len + 1); /* snapshots share their stacks */

  for (gsize i = 0; i < profile->calls.arcs.len; i++)
    add_call (self, side, profile->calls.arcs.data[i].caller, profile->calls.arcs.data[i].callee);

  for (gsize i = 0; i < stacks->entries.len; i++)
    {
      GvSpan stack = stacks->entries.data[i];

      for (gsize at = stack.start; at + 1 < stack.start + stack.length && !is_done[at]; at++)
        {
          add_call (self, side, profile->frames.data[stacks->frames.data[at + 1]].function,
                    profile->frames.data[stacks->frames.data[at]].function);
          is_done[at] = TRUE;
        }
    }
}

static gboolean
matches (const Matcher *self, const Address *address)
{
  gboolean has_callers = address->has_callers[0] && address->has_callers[1];
  gboolean has_callees = address->has_callees[0] && address->has_callees[1];

  if (!address->is_seen[0] || !address->is_seen[1])
    return FALSE;

  /* One function calls a whole row of stubs, so only their callees tell them apart. In stacks, the frame
   * below is just one of the callee's own calls, and may well differ. */
  if (has_callees && (address->shares_callee || !self->has_only_stacks))
    return address->shares_callee;
  return address->shares_caller || !(has_callers || has_callees);
}

static gboolean
is_same_code (const Pool *pool)
{
  gsize n_possible = MIN (pool->n_seen[0], pool->n_seen[1]);

  return n_possible == 0 || 2 * pool->n_matches > n_possible;
}

static guint64
identify (const Matcher *self, int side, guint32 function)
{
  guint64 identity = self->identities[side][function];
  guint32 index = self->address_of_function[side][function];
  const Address *address = index != GV_NONE ? &self->addresses.data[index] : NULL;

  if (address != NULL && !is_same_code (&self->pools.data[address->pool]))
    return gv_index_key (&self->pool_keys, guint64, address->pool) | GV_IDENTITY_POOLED;
  if (address != NULL && !matches (self, address))
    identity = gv_hash_mix (identity, side);
  return identity & ~GV_IDENTITY_POOLED;
}

void
gv_match_addresses (GvProfile *const profiles[2], guint64 *identities[2])
{
  Matcher self = { identities, !gv_profile_has (profiles[0], GV_HAS_CALLS) };

  for (int side = 0; side < 2; side++)
    add_addresses (&self, profiles[side], side);
  for (int side = 0; side < 2 && self.addresses.len > 0; side++)
    add_calls (&self, profiles[side], side);
  for (gsize i = 0; i < self.addresses.len; i++)
    self.pools.data[self.addresses.data[i].pool].n_matches += matches (&self, &self.addresses.data[i]);

  for (int side = 0; side < 2; side++)
    {
      for (guint32 function = 0; function < profiles[side]->functions.len; function++)
        identities[side][function] = identify (&self, side, function);
      g_free (self.address_of_function[side]);
    }

  gv_index_clear (&self.address_keys);
  gv_array_clear (&self.addresses);
  gv_index_clear (&self.pool_keys);
  gv_array_clear (&self.pools);
  gv_index_clear (&self.calls_before);
}
