/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where the parts of a Callgrind file end, and whether they are whole. */

#include "config.h"

#include "formats/callgrind/gv-callgrind-reader.h"

#include <glib/gi18n.h>

/* Returns the sum of its self costs. */
static const GvCost *
close_part (GvCallgrindReader *self, GError **error)
{
  GvPart *part;

  if ((!self->part.is_open && !gv_callgrind_open_part (self, error)) ||
      !gv_callgrind_flush_body (self, error))
    return NULL;

  part = &gv_array_last (&self->builder->profile->calls.parts);
  self->part.dump.first_self = part->first_self;
  self->part.dump.first_arc = part->first_arc;
  *part = self->part.dump;
  /* Other producers word their triggers as they like. */
  if (!self->dialect->has_name_suffixes)
    part->trigger = GV_TRIGGER_UNKNOWN;
  self->part.is_cut |= self->body.awaited == GV_RECORD_CALL;
  self->part.is_open = FALSE;
  self->part.is_closed = TRUE;
  self->body.awaited = GV_RECORD_SELF;
  return gv_calls_builder_end_part (self->builder->calls);
}

static gboolean
totals_match (const GvRecord *stated, const GvCost *sums, guint n_columns)
{
  for (guint i = 0; i < n_columns; i++)
    if (sums[i] != (i < stated->n_costs ? stated->costs[i] : 0))
      return FALSE;
  return TRUE;
}

static void
warn_of_other_totals (GvCallgrindReader *self, const GvCost *sums)
{
  self->builder->profile->calls.has_doubtful_totals |= self->part.totals.costs[0] > sums[0];
  gv_builder_warn (self->builder,
                   _("The total that the file states differs from the sum of its costs. The sum is shown."));
}

/* The last line of a whole file may lack its newline; then its figures must prove it whole. */
gboolean
gv_callgrind_read_totals (GvCallgrindReader *self, GvText value, GError **error)
{
  GvRecord *stated = &self->part.totals;
  gboolean is_last = self->input->is_unterminated;
  const GvCost *sums;

  if (self->n_events == 0 || self->part.is_closed)
    return TRUE;
  if (gv_callgrind_read_costs (self, value.start, stated, NULL) == NULL)
    stated->n_costs = 0;

  /* It may stand in the header, and is then checked at the end. */
  if (!self->part.is_open && !is_last && !gv_costs_are_zero (stated->costs, stated->n_costs))
    {
      self->part.has_totals = TRUE;
      return TRUE;
    }
  if (!self->part.is_open && !is_last && self->dialect->ending != GV_ENDS_WITH_TOTALS)
    return TRUE;

  if ((sums = close_part (self, error)) == NULL)
    return FALSE;
  if (is_last)
    self->part.is_cut |=
        stated->n_costs == 0 || !totals_match (stated, sums, self->builder->profile->n_columns);
  else if (!totals_match (stated, sums, stated->n_costs))
    warn_of_other_totals (self, sums);
  return TRUE;
}

static void
warn_of_second_summary (GvCallgrindReader *self)
{
  self->builder->profile->calls.has_doubtful_totals = TRUE;
  gv_builder_warn (self->builder, _("The file contradicts itself: its run ends more than once, each time with a total. Costs may be counted twice; record it again."));
}

/* The sum of the memory event says how much was added over time. Only the closing summary has the peak. */
static void
read_peak (GvCallgrindReader *self, GvText value)
{
  GvRecord stated = { 0 };

  if (self->part.is_open && gv_callgrind_read_costs (self, value.start, &stated, NULL) != NULL)
    for (guint i = 0; i < stated.n_costs; i++)
      if (g_str_has_prefix (self->events[i], self->dialect->growth_event))
        self->part.dump.peak_bytes = gv_cost_to_weight (stated.costs[i], TRUE);
}

gboolean
gv_callgrind_read_summary (GvCallgrindReader *self, GvText value, GError **error)
{
  GvCallgrindBody *body = &self->body;
  GvRecord stated = { 0 };

  if (self->part.has_summary && self->dialect->ending == GV_ENDS_WITH_SUMMARY &&
      !self->dialect->has_exact_summary)
    warn_of_second_summary (self);
  self->part.has_summary = TRUE;
  gv_scan_decimal (value.start, &self->part.summary);

  gv_callgrind_choose_dialect (self);
  if (self->dialect->has_exact_summary)
    return gv_callgrind_read_totals (self, value, error);

  /* Xdebug 2 puts it between the root function's name and its costs. */
  if (self->dialect->ending == GV_ENDS_WITH_SUMMARY && body->function == GV_NONE && body->has_function_file)
    self->part.summarised =
        gv_callgrind_names_resolve (&self->names, body->spelling, body->function_file, body->object);
  else if (self->dialect->growth_event != NULL)
    read_peak (self, value);

  if (self->input->is_unterminated)
    self->part.is_cut |= !self->part.is_open ||
                         gv_callgrind_read_costs (self, value.start, &stated, NULL) == NULL ||
                         stated.n_costs < self->n_events;
  return TRUE;
}

/* Each figure was rounded down by itself, so their sum can fall a little short. */
static gboolean
reaches_summary (const GvCallgrindReader *self)
{
  const GvProfile *profile = self->builder->profile;
  const GvCalls *calls = &profile->calls;
  const GvPart *part = &gv_array_last (&calls->parts);
  GvValue most = -1;

  for (gsize i = part->first_self; i < part->end_self; i++)
    if (calls->selves.data[i] == self->part.summarised)
      most =
          gv_cost_to_value (calls->self_costs.data[i * profile->n_columns], profile->has_negative_costs) + 1;
  for (gsize i = part->first_arc; i < part->end_arc; i++)
    if (calls->arcs.data[i].caller == self->part.summarised)
      most += gv_cost_to_value (calls->arc_costs.data[i * profile->n_columns], profile->has_negative_costs) +
              calls->arc_counts.data[i];
  return most >= (GvValue) self->part.summary;
}

static gboolean
has_last_listed_function (const GvCallgrindReader *self)
{
  const GvCallgrindNames *names = &self->names;

  if (names->last_listed == GV_NONE)
    return !self->body.has_function_file;
  return gv_calls_builder_is_defined (self->builder->calls,
                                      names->spellings.data[names->last_listed].function);
}

/* For a part that no “totals:” closed. */
static gboolean
ends_as_it_should (GvCallgrindReader *self, const GvCost *sums)
{
  const GvCallgrindBody *body = &self->body;
  const GvCallgrindPart *part = &self->part;
  GvCallgrindEnding ending = self->dialect->ending;
  gboolean lacks_cost = body->function == GV_NONE && (body->has_function_file || body->object != 0);

  if (body->has_callee || body->target_file != GV_NONE || body->target_object != GV_NONE)
    return FALSE;

  if (part->has_totals && !totals_match (&part->totals, sums, part->totals.n_costs))
    {
      if ((ending == GV_ENDS_WITH_TOTALS || self->dialect->has_exact_summary) &&
          sums[0] <= part->totals.costs[0])
        return FALSE;
      warn_of_other_totals (self, sums);
    }

  switch (ending)
    {
    case GV_ENDS_WITH_COST:
      return !lacks_cost;
    case GV_ENDS_WITH_LISTED:
      return !lacks_cost && has_last_listed_function (self);
    case GV_ENDS_WITH_TOTALS:
      return part->has_totals;
    case GV_ENDS_WITH_SUMMARY:
      return part->has_summary && !lacks_cost &&
             (part->summarised != body->function || reaches_summary (self));
    default:
      return TRUE;
    }
}

static void
report_cut (GvCallgrindReader *self, GvCost survived)
{
  g_autofree char *share = gv_format_share ((double) survived, (double) self->part.summary);
  g_autofree char *consequence = NULL;

  if (self->dialect->ending == GV_ENDS_WITH_TOTALS && survived < self->part.summary &&
      self->part.summary <= G_MAXINT64)
    consequence = g_strdup_printf (_("Only %s of the cost of its last part is there."), share);
  gv_builder_mark_incomplete (
      self->builder,
      consequence != NULL ? consequence : _("Some functions are missing, and totals are lower bounds."));
}

gboolean
gv_callgrind_end_part (GvCallgrindReader *self, GError **error)
{
  GvCallgrindPart *part = &self->part;
  const GvCost *sums = NULL;

  gv_callgrind_choose_dialect (self);
  if (!part->is_closed)
    {
      if ((sums = close_part (self, error)) == NULL)
        return FALSE;
      part->is_cut |= !ends_as_it_should (self, sums);
    }
  if (part->is_cut)
    report_cut (self, sums != NULL ? sums[0] : G_MAXUINT64);

  *part = (GvCallgrindPart){ .dump = { .number = part->dump.number, .thread = part->dump.thread } };
  return TRUE;
}

gboolean
gv_callgrind_end_file (GvCallgrindReader *self, GError **error)
{
  const GvCallgrindHeader *header = &self->header;

  /* Settings and logs can have an “events:” line too. */
  if (header->has_unknown_keys && !header->has_magic && !self->part.is_open &&
      self->builder->profile->calls.parts.len == self->first_part)
    {
      self->input->line = 0;
      return gv_fail (error, GV_ERROR_NOT_A_PROFILE,
                      _("This file has an “events:” line, but is not a profile. Open a file named like callgrind.out.PID."));
    }

  return gv_callgrind_end_part (self, error);
}
