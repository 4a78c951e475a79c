#include "core/gv-calls-builder.h"

/* Callgrind writes each position once, and Xdebug once per call. So a function's first records are stored as
 * they come, and those that follow are added up by place: memory follows distinct data either way. */
#define MAX_UNMERGED_RECORDS 65536

typedef struct
{
  guint32 self; /* its latest index in the selves, or GV_NONE */
  guint32 redirect;
} FunctionState;

enum
{
  MERGED_COUNT,
  MERGED_EXECUTED,
  MERGED_COSTS
};

struct _GvCallsBuilder
{
  GvProfile *profile;
  GV_ARRAY (FunctionState) functions;
  guint32 current_function;
  guint32 unmerged_left;

  GvIndex part_arcs;
  GvIndex merged_places;
  GV_ARRAY (guint64) merged_sums;

  /* Sums of magnitudes, for self costs and for calls: while these fit, any sum of records does. */
  GvCost magnitudes[2][GV_MAX_COLUMNS];
  guint64 total_count;
};

GvCallsBuilder *
gv_calls_builder_new (GvProfile *profile)
{
  GvCallsBuilder *self = g_new0 (GvCallsBuilder, 1);

  self->profile = profile;
  return self;
}

void
gv_calls_builder_free (GvCallsBuilder *self)
{
  gv_array_clear (&self->functions);
  gv_index_clear (&self->part_arcs);
  gv_index_clear (&self->merged_places);
  gv_array_clear (&self->merged_sums);
  g_free (self);
}

static inline FunctionState *
get_state (GvCallsBuilder *self, guint32 function)
{
  while (G_UNLIKELY (self->functions.len <= function))
    gv_array_push (&self->functions, (FunctionState){ GV_NONE, (guint32) self->functions.len });
  return &self->functions.data[function];
}

void
gv_calls_builder_begin_part (GvCallsBuilder *self)
{
  GvCalls *calls = &self->profile->calls;

  gv_array_push (&calls->parts, (GvPart){ .first_self = (guint32) calls->selves.len,
                                          .first_arc = (guint32) calls->arcs.len });
  self->current_function = GV_NONE;
}

static inline void
enter_function (GvCallsBuilder *self, guint32 function)
{
  GvCalls *calls = &self->profile->calls;
  FunctionState *state = get_state (self, function);

  self->current_function = function;
  self->unmerged_left = 0;
  if (state->self != GV_NONE && state->self >= gv_array_last (&calls->parts).first_self)
    return;

  state->self = (guint32) calls->selves.len;
  gv_array_push (&calls->selves, function);
  gv_array_extend_zeroed (&calls->self_costs, self->profile->n_columns);
  self->unmerged_left = MAX_UNMERGED_RECORDS;
}

static void
store_call (GvCallsBuilder *self, const GvRecord *record)
{
  GvCalls *calls = &self->profile->calls;
  guint n_columns = self->profile->n_columns;
  GvArc arc = { record->place.function, record->place.target };
  gsize index = gv_array_last (&calls->parts).first_arc + gv_index_intern (&self->part_arcs, &arc);

  if (index == calls->arcs.len)
    {
      gv_array_push (&calls->arcs, arc);
      gv_array_push (&calls->arc_counts, 0);
      gv_array_extend_zeroed (&calls->arc_costs, n_columns);
    }
  calls->arc_counts.data[index] += record->count;
  gv_costs_add (calls->arc_costs.data + index * n_columns, record->costs, record->n_costs);
}

static inline void
store (GvCallsBuilder *self, const GvRecord *record)
{
  GvCalls *calls = &self->profile->calls;

  if (record->place.kind == GV_RECORD_SELF)
    {
      gsize index = self->functions.data[record->place.function].self;

      gv_costs_add (calls->self_costs.data + index * self->profile->n_columns, record->costs,
                    record->n_costs);
    }
  else if (record->place.kind == GV_RECORD_CALL)
    store_call (self, record);

  gv_positions_append (&calls->positions, (guint32) calls->parts.len - 1, record);
}

static inline void
merge (GvCallsBuilder *self, const GvRecord *record)
{
  gsize width = MERGED_COSTS + self->profile->n_columns;
  gsize start = gv_index_intern (&self->merged_places, &record->place) * width;
  guint64 *sums;

  if (start == self->merged_sums.len)
    gv_array_extend_zeroed (&self->merged_sums, width);

  sums = self->merged_sums.data + start;
  sums[MERGED_COUNT] += record->count;
  sums[MERGED_EXECUTED] += record->executed;
  gv_costs_add (sums + MERGED_COSTS, record->costs, record->n_costs);
}

static inline gboolean
fits (GvCallsBuilder *self, const GvRecord *record)
{
  GvCost *magnitudes = self->magnitudes[record->place.kind != GV_RECORD_SELF];
  gboolean is_signed = self->profile->has_negative_costs;
  gboolean overflows = __builtin_add_overflow (self->total_count, record->count, &self->total_count);

  for (guint i = 0; i < record->n_costs; i++)
    {
      GvCost cost = record->costs[i];

      if (G_UNLIKELY (is_signed))
        {
          cost = (gint64) cost < 0 ? -cost : cost;
          overflows |= magnitudes[i] + cost > G_MAXINT64;
        }
      overflows |= __builtin_add_overflow (magnitudes[i], cost, &magnitudes[i]);
    }
  return !overflows;
}

gboolean
gv_calls_builder_allow_negative_costs (GvCallsBuilder *self, GError **error)
{
  for (guint i = 0; !self->profile->has_negative_costs && i < self->profile->n_columns; i++)
    if (MAX (self->magnitudes[0][i], self->magnitudes[1][i]) > G_MAXINT64)
      return gv_fail_overflow (error);

  self->profile->has_negative_costs = TRUE;
  return TRUE;
}

gboolean
gv_calls_builder_add (GvCallsBuilder *self, const GvRecord *record, GError **error)
{
  if (!fits (self, record))
    return gv_fail_overflow (error);

  if (record->place.function != self->current_function)
    enter_function (self, record->place.function);

  if (self->unmerged_left > 0)
    {
      self->unmerged_left--;
      store (self, record);
    }
  else
    merge (self, record);
  return TRUE;
}

static void
store_merged (GvCallsBuilder *self)
{
  GvRecord record = { .n_costs = self->profile->n_columns };

  for (guint32 i = 0; i < self->merged_places.len; i++)
    {
      const guint64 *sums = self->merged_sums.data + (gsize) i * (MERGED_COSTS + record.n_costs);

      record.place = gv_index_key (&self->merged_places, GvPlace, i);
      record.count = sums[MERGED_COUNT];
      record.executed = sums[MERGED_EXECUTED];
      memcpy (record.costs, sums + MERGED_COSTS, record.n_costs * sizeof (GvCost));
      store (self, &record);
    }
  gv_index_clear (&self->merged_places);
  gv_array_clear (&self->merged_sums);
}

const GvCost *
gv_calls_builder_end_part (GvCallsBuilder *self)
{
  GvCalls *calls = &self->profile->calls;
  GvPart *part = &gv_array_last (&calls->parts);
  guint n_columns = self->profile->n_columns;
  GvCost *totals = gv_array_extend_zeroed (&calls->part_costs, n_columns);

  store_merged (self);
  gv_index_clear (&self->part_arcs);
  part->end_self = (guint32) calls->selves.len;
  part->end_arc = (guint32) calls->arcs.len;

  for (gsize i = part->first_self; i < part->end_self; i++)
    gv_costs_add (totals, calls->self_costs.data + i * n_columns, n_columns);
  return totals;
}

gboolean
gv_calls_builder_is_defined (const GvCallsBuilder *self, guint32 function)
{
  return function < self->functions.len && self->functions.data[function].self != GV_NONE;
}

void
gv_calls_builder_redirect (GvCallsBuilder *self, guint32 target, guint32 callee)
{
  get_state (self, target)->redirect = callee;
}

void
gv_calls_builder_finish (GvCallsBuilder *self)
{
  GvCalls *calls = &self->profile->calls;
  guint32 n_functions = self->profile->functions.len;

  if (calls->parts.len == 0)
    return;

  calls->callee_of_target = g_new (guint32, n_functions);
  for (guint32 function = 0; function < n_functions; function++)
    calls->callee_of_target[function] = get_state (self, function)->redirect;

  for (gsize i = 0; i < calls->arcs.len; i++)
    {
      calls->arcs.data[i].callee = calls->callee_of_target[calls->arcs.data[i].callee];
      calls->has_counts |= calls->arc_counts.data[i] > 0;
    }
}
