/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "export/gv-filtered-records.h"

#include "analysis/graph/gv-digraph.h"
#include "export/gv-entry-calls.h"

/* Costs that add up by place. */
typedef struct
{
  guint n_columns;
  GvIndex places;
  GV_ARRAY (GvCost) costs;
} Sums;

static GvCost *
sums_get_costs (const Sums *self, guint32 index)
{
  return self->costs.data + (gsize) index * self->n_columns;
}

static void
sums_add (Sums *self, const GvPlace *place, const GvCost *costs)
{
  guint32 n_places = self->places.len;
  guint32 index = gv_index_intern (&self->places, place);

  if (index == n_places)
    gv_array_extend_zeroed (&self->costs, self->n_columns);
  gv_costs_add (sums_get_costs (self, index), costs, self->n_columns);
}

static void
sums_clear (Sums *self)
{
  gv_index_clear (&self->places);
  gv_array_clear (&self->costs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sums, sums_clear)

typedef struct
{
  const GvScope *scope;
  const GvProfile *profile;
  GCancellable *cancellable;
  GvRecordFunc func;
  gpointer user_data;
} Output;

/* From the outermost frame inwards, as the program made the calls. */
static void
add_stack (const Output *self, Sums *sums, guint32 entry, guint32 *last_entry_of_function)
{
  const GvProfile *profile = self->profile;
  const GvCost *costs = gv_profile_get_entry_costs (profile, entry);
  GvSpan stack = profile->stacks.entries.data[entry];
  GvPlace place = { .function = GV_SYSTEM_CODE };

  for (guint32 i = stack.length; i-- > 0;)
    {
      GvFrame frame = profile->frames.data[profile->stacks.frames.data[stack.start + i]];
      guint32 level = last_entry_of_function[frame.function] == entry ? GV_NESTED_LEVEL : 0;

      if (self->scope->hidden[frame.function])
        continue;
      last_entry_of_function[frame.function] = entry;

      place.kind = GV_RECORD_CALL;
      place.target = frame.function | level;
      if (place.function != GV_SYSTEM_CODE)
        sums_add (sums, &place, costs);
      place = (GvPlace){ .function = place.target,
                         .file = gv_profile_get_function (profile, frame.function)->file,
                         .line = frame.line };
    }
  sums_add (sums, &place, costs);
}

static int
compare_functions (gconstpointer a, gconstpointer b, gpointer places)
{
  guint32 first = ((const GvPlace *) places)[*(const guint32 *) a].function;
  guint32 second = ((const GvPlace *) places)[*(const guint32 *) b].function;

  return (first > second) - (first < second);
}

static void
emit_stacks (const Output *self, GvStackSet set)
{
  g_autofree guint32 *last_entry_of_function = gv_ids_new_unset (self->profile->functions.len);
  g_auto (Sums) sums = { self->profile->n_columns };
  g_autofree guint32 *order = NULL;

  for (guint32 i = 0; i < set.n_entries && !g_cancellable_is_cancelled (self->cancellable); i++)
    add_stack (self, &sums, set.first_entry + i, last_entry_of_function);

  order = g_new (guint32, sums.places.len + 1);
  for (guint32 i = 0; i < sums.places.len; i++)
    order[i] = i;
  g_qsort_with_data (order, (int) sums.places.len, sizeof *order, compare_functions, sums.places.keys);

  for (guint32 i = 0; i < sums.places.len; i++)
    self->func (&gv_index_key (&sums.places, GvPlace, order[i]), 0, 0, sums_get_costs (&sums, order[i]),
                self->user_data);
}

typedef struct
{
  const Output *output;
  GvLinks links;      /* folded */
  GvBuckets blocks;   /* of positions, by function */
  GvBuckets outgoing; /* links by caller */
  guint8 *calls_back; /* for each hidden function: some call from it leads to visible code */
  GvEntryCalls entries;
} Folding;

/* What one function's hidden calls come to. */
typedef struct
{
  Sums plain_sites;                /* whose calls stay in hidden code */
  Sums bridge_sites;               /* whose calls may come back */
  GvCost unplaced[GV_MAX_COLUMNS]; /* the self cost that no record holds yet */
  GvCost withheld[GV_MAX_COLUMNS]; /* from plain sites, which cost more than there was to place */
} Sites;

static guint8 *
find_callers_back (const GvScope *scope, const GvLinks *links)
{
  guint32 n_functions = scope->profile->functions.len;
  guint8 *calls_back = g_new0 (guint8, n_functions);
  g_auto (GvBuckets) incoming = { 0 };
  g_auto (GvIds) queue = { 0 };

  gv_buckets_init (&incoming, n_functions, links->links.len, &links->links.data->arc.callee, sizeof (GvLink));
  for (guint32 function = 0; function < n_functions; function++)
    if (!scope->hidden[function])
      gv_array_push (&queue, function);

  for (gsize next = 0; next < queue.len; next++)
    GV_FOR_EACH_IN_BUCKET (link, &incoming, queue.data[next])
      {
        guint32 caller = links->links.data[*link].arc.caller;

        if (scope->hidden[caller] && !calls_back[caller])
          gv_array_push (&queue, caller);
        calls_back[caller] = TRUE;
      }
  return calls_back;
}

static gboolean
has_bridges (const Folding *self, guint32 function)
{
  GV_FOR_EACH_IN_BUCKET (link, &self->outgoing, function)
    {
      if (self->links.links.data[*link].flags & GV_LINK_BRIDGED)
        return TRUE;
    }
  return FALSE;
}

static void
emit_visible_records (const Folding *self, guint32 function, Sites *sites)
{
  const Output *output = self->output;
  const GvCalls *calls = &output->profile->calls;
  gboolean is_bridging = has_bridges (self, function);
  GvPositionIter iter;

  GV_FOR_EACH_IN_BUCKET (block, &self->blocks, function)
    {
      if (!gv_scope_has_part (output->scope, calls->positions.blocks.data[*block].part))
        continue;

      for (gv_position_iter_init (&iter, &calls->positions, *block, self->links.n_columns);
           gv_position_iter_next (&iter);)
        {
          GvPlace place = iter.record.place;

          if (place.kind == GV_RECORD_CALL)
            place.target = calls->callee_of_target[place.target];
          for (guint i = 0; place.kind == GV_RECORD_SELF && i < self->links.n_columns; i++)
            sites->unplaced[i] -= iter.record.costs[i];

          if (place.kind == GV_RECORD_CALL && output->scope->hidden[place.target])
            sums_add (is_bridging && self->calls_back[place.target] ? &sites->bridge_sites
                                                                    : &sites->plain_sites,
                      &(GvPlace){ place.address, function, place.file, place.line }, iter.record.costs);
          else
            output->func (&place, iter.record.count, iter.record.executed, iter.record.costs,
                          output->user_data);
        }
    }
}

/* Where calls stay in hidden code, what they cost becomes the cost of their line. */
static void
emit_plain_sites (const Folding *self, Sites *sites)
{
  gboolean is_signed = self->output->profile->has_negative_costs;

  for (guint32 site = 0; site < sites->plain_sites.places.len; site++)
    {
      GvCost *costs = sums_get_costs (&sites->plain_sites, site);

      for (guint i = 0; i < self->links.n_columns; i++)
        {
          GvCost weight = gv_cost_to_weight (costs[i], is_signed);

          costs[i] = MIN (weight, sites->unplaced[i]);
          sites->withheld[i] += weight - costs[i];
          sites->unplaced[i] -= costs[i];
        }
      self->output->func (&gv_index_key (&sites->plain_sites.places, GvPlace, site), 0, 0, costs,
                          self->output->user_data);
    }
}

/* Folding rounds each share, and drops the lightest of very many bridges. This finds what the bridges lack,
 * or have too much, for the function's inclusive cost to stay what it was. Returns the heaviest, or GV_NONE.
 */
static guint32
find_missing_costs (const Folding *self, guint32 function, const Sites *sites, GvValue *missing)
{
  const GvLink *links = self->links.links.data;
  guint32 heaviest = GV_NONE;

  for (guint i = 0; i < self->links.n_columns; i++)
    {
      missing[i] = (GvValue) sites->withheld[i] - sites->unplaced[i];
      for (guint32 site = 0; site < sites->bridge_sites.places.len; site++)
        missing[i] += sums_get_costs (&sites->bridge_sites, site)[i];
    }

  GV_FOR_EACH_IN_BUCKET (link, &self->outgoing, function)
    {
      if (!(links[*link].flags & GV_LINK_BRIDGED))
        continue;
      if (heaviest == GV_NONE || links[*link].costs[0] > links[heaviest].costs[0])
        heaviest = *link;
      for (guint i = 0; i < self->links.n_columns; i++)
        missing[i] -= links[*link].costs[i];
    }
  return heaviest;
}

/* Takes as much of @missing into the call as it can. */
static void
emit_bridge (const Folding *self, GvPlace place, const GvLink *link, GvValue *missing)
{
  const GvCalls *calls = &self->output->profile->calls;
  GvCost costs[GV_MAX_COLUMNS];

  for (guint i = 0; i < self->links.n_columns; i++)
    {
      costs[i] = (GvCost) MAX (link->costs[i] + missing[i], 0);
      missing[i] -= (GvValue) costs[i] - link->costs[i];
    }

  /* Where callers share hidden code, a first level can seem to call itself. */
  place.kind = GV_RECORD_CALL;
  place.target =
      link->arc.callee | (link->arc.callee == place.function && calls->has_levels ? GV_NESTED_LEVEL : 0);
  if ((link->count > 0 && link->arc.callee != GV_SYSTEM_CODE) ||
      !gv_costs_are_zero (costs, self->links.n_columns))
    self->output->func (&place, link->count, 0, costs, self->output->user_data);
}

/* The file does not say which of several calls came back, so then the line is left unknown. */
static void
emit_bridges (const Folding *self, guint32 function, const Sites *sites)
{
  static const GvCost no_costs[GV_MAX_COLUMNS];
  const GvProfile *profile = self->output->profile;
  GvLink to_system_code = {
    { .callee = GV_SYSTEM_CODE }, GV_LINK_ESTIMATE, profile->calls.has_counts != 0, no_costs
  };
  const GvLink *links = self->links.links.data;
  GvPlace place = { .function = function, .file = gv_profile_get_function (profile, function)->file };
  GvValue missing[GV_MAX_COLUMNS] = { 0 };
  guint32 heaviest = GV_NONE;

  if (sites->bridge_sites.places.len == 1)
    place = gv_index_key (&sites->bridge_sites.places, GvPlace, 0);
  if (!gv_costs_are_zero (sites->unplaced, self->links.n_columns))
    self->output->func (&place, 0, 0, sites->unplaced, self->output->user_data);

  /* Without levels, calls count nested work again, so they need not add up. */
  if (profile->calls.has_levels && !profile->has_negative_costs)
    {
      heaviest = find_missing_costs (self, function, sites, missing);
      emit_bridge (self, place, heaviest != GV_NONE ? &links[heaviest] : &to_system_code, missing);
    }
  GV_FOR_EACH_IN_BUCKET (link, &self->outgoing, function)
    {
      if ((links[*link].flags & GV_LINK_BRIDGED) && *link != heaviest)
        emit_bridge (self, place, &links[*link], missing);
    }
}

static void
emit_entries (const Folding *self)
{
  for (guint32 callee = 0; callee < self->output->profile->functions.len; callee++)
    if (self->entries.counts[callee] > 0)
      self->output->func (&(GvPlace){ .kind = GV_RECORD_CALL, .function = GV_SYSTEM_CODE, .target = callee },
                          self->entries.counts[callee], 0,
                          self->entries.costs + (gsize) callee * self->links.n_columns,
                          self->output->user_data);
}

static void
emit_function (const Folding *self, guint32 function)
{
  guint n_columns = self->links.n_columns;
  Sites sites = { { n_columns }, { n_columns } };

  memcpy (sites.unplaced, self->links.self + (gsize) function * n_columns, n_columns * sizeof (GvCost));
  emit_visible_records (self, function, &sites);
  emit_plain_sites (self, &sites);
  emit_bridges (self, function, &sites);
  sums_clear (&sites.plain_sites);
  sums_clear (&sites.bridge_sites);
}

static void
emit_calls (const Output *output)
{
  const GvPositions *positions = &output->profile->calls.positions;
  guint32 n_functions = output->profile->functions.len;
  Folding self = { output };

  if (positions->blocks.len == 0)
    return;

  gv_links_init (&self.links, output->scope);
  self.calls_back = find_callers_back (output->scope, &self.links);
  if (output->scope->hides_any)
    {
      gv_entry_calls_init (&self.entries, &self.links, output->scope);
      gv_links_fold (&self.links, output->scope);
      gv_entry_calls_settle (&self.entries, &self.links, output->scope);
      emit_entries (&self);
    }
  gv_buckets_init (&self.blocks, n_functions, positions->blocks.len, &positions->blocks.data->function,
                   sizeof (GvPositionBlock));
  gv_buckets_init (&self.outgoing, n_functions, self.links.links.len, &self.links.links.data->arc.caller,
                   sizeof (GvLink));

  for (guint32 function = 0; function < n_functions && !g_cancellable_is_cancelled (output->cancellable);
       function++)
    if (!output->scope->hidden[function])
      emit_function (&self, function);

  gv_entry_calls_clear (&self.entries);
  gv_links_clear (&self.links);
  gv_buckets_clear (&self.blocks);
  gv_buckets_clear (&self.outgoing);
  g_free (self.calls_back);
}

void
gv_filtered_records_foreach (const GvScope *scope, guint32 snapshot, GCancellable *cancellable,
                             GvRecordFunc func, gpointer user_data)
{
  Output output = { scope, scope->profile, cancellable, func, user_data };

  if (gv_profile_has (scope->profile, GV_HAS_STACKS))
    emit_stacks (&output, gv_scope_get_entries (scope, snapshot));
  else
    emit_calls (&output);
}
