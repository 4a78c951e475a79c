/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/gv-builder.h"

#include "core/gv-calls-builder.h"
#include "core/names/gv-home-files.h"
#include "core/names/gv-naming.h"

#include <glib/gi18n.h>

#define MAX_WARNINGS 20

GvBuilder *
gv_builder_new (void)
{
  GvBuilder *self = g_new0 (GvBuilder, 1);

  self->profile = g_object_new (GV_TYPE_PROFILE, NULL);
  self->calls = gv_calls_builder_new (self->profile);
  return self;
}

void
gv_builder_free (GvBuilder *self)
{
  gv_calls_builder_free (self->calls);
  g_object_unref (self->profile);
  g_free (self);
}

void
gv_builder_set_columns (GvBuilder *self, guint n_summed, guint n_largest)
{
  self->profile->n_summed_columns = n_summed;
  self->profile->n_columns = n_summed + n_largest;
}

GvMetric *
gv_builder_add_metric (GvBuilder *self, GvMetric *metric)
{
  g_ptr_array_add (self->profile->metrics, metric);
  return metric;
}

void
gv_builder_warn (GvBuilder *self, const char *format, ...)
{
  GPtrArray *warnings = self->profile->warnings;
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  if (warnings->len < MAX_WARNINGS && !g_ptr_array_find_with_equal_func (warnings, text, g_str_equal, NULL))
    g_ptr_array_add (warnings, g_utf8_make_valid (text, -1));
}

void
gv_builder_mark_incomplete (GvBuilder *self, const char *consequence)
{
  if (!self->profile->is_complete)
    return;

  self->profile->is_complete = FALSE;
  g_ptr_array_insert (
      self->profile->warnings, 0,
      g_strjoin (" ", _("The file is cut short, so its figures are incomplete."), consequence, NULL));
}

guint32
gv_builder_add_context (GvBuilder *self, const GvIds *callers)
{
  GvProfile *profile = self->profile;

  gv_array_push (&profile->contexts, (GvSpan){ profile->callers.len, (guint32) callers->len });
  memcpy (gv_array_extend (&profile->callers, callers->len), callers->data,
          callers->len * sizeof *callers->data);
  return (guint32) profile->contexts.len - 1;
}

guint32
gv_builder_add_frame (GvBuilder *self, GvFrame frame)
{
  gv_array_push (&self->profile->frames, frame);
  return (guint32) self->profile->frames.len - 1;
}

guint32
gv_builder_add_placeholder_frame (GvBuilder *self, const char *name)
{
  GvFunction function = { .name = gv_strings_intern_text (self->profile->strings, name),
                          .flags = GV_FUNCTION_PLACEHOLDER };

  return gv_builder_add_frame (self, (GvFrame){ .function = gv_builder_intern_function (self, &function) });
}

guint32
gv_builder_begin_stack_set (GvBuilder *self)
{
  GvStacks *stacks = &self->profile->stacks;

  memset (self->set_totals, 0, sizeof self->set_totals);
  gv_array_push (&stacks->sets, (GvStackSet){ .first_entry = (guint32) stacks->entries.len });
  return (guint32) stacks->sets.len - 1;
}

gboolean
gv_builder_add_entry (GvBuilder *self, GvSpan stack, const GvCost *costs, GError **error)
{
  GvProfile *profile = self->profile;

  for (guint i = 0; i < profile->n_summed_columns; i++)
    if (!g_uint64_checked_add (&self->set_totals[i], self->set_totals[i], costs[i]))
      return gv_fail_overflow (error);

  gv_array_push (&profile->stacks.entries, stack);
  memcpy (gv_array_extend (&profile->stacks.costs, profile->n_columns), costs,
          profile->n_columns * sizeof *costs);
  gv_array_last (&profile->stacks.sets).n_entries++;
  return TRUE;
}

/* Gives each empty stack a placeholder frame, so that every cost belongs to a function. */
static void
name_empty_stacks (GvBuilder *self)
{
  GvStacks *stacks = &self->profile->stacks;
  GvSpan no_stack = { stacks->frames.len, 0 };

  for (gsize i = 0; i < stacks->entries.len; i++)
    {
      if (stacks->entries.data[i].length > 0)
        continue;
      if (no_stack.length == 0)
        {
          gv_array_push (&stacks->frames, gv_builder_add_placeholder_frame (self, _("(no stack recorded)")));
          no_stack.length = 1;
        }
      stacks->entries.data[i] = no_stack;
    }
}

/* Keeps the loader's default metric, unless its total is zero and that of another is not. */
static void
choose_default_metric (GvProfile *profile)
{
  GvCost totals[GV_MAX_COLUMNS];

  gv_profile_sum_costs (profile, gv_profile_get_stack_set (profile, GV_NONE), NULL, totals);
  if (profile->default_metric == NULL)
    profile->default_metric = gv_profile_get_metric (profile, 0);

  for (guint i = 0; i < profile->metrics->len && gv_metric_sum (profile->default_metric, totals) == 0; i++)
    {
      const GvMetric *metric = gv_profile_get_metric (profile, i);

      if (gv_metric_is_sum (metric) && gv_metric_sum (metric, totals) != 0)
        profile->default_metric = metric;
    }
}

static GvContents
list_contents (const GvProfile *profile)
{
  gboolean has_timeline = profile->timeline.snapshots.len > 0;
  gboolean has_stacks = profile->stacks.sets.len > 0 || has_timeline;

  return (has_stacks ? GV_HAS_STACKS : 0) | (profile->calls.parts.len > 0 ? GV_HAS_CALLS : 0) |
         (has_stacks || profile->calls.arcs.len > 0 ? GV_HAS_CALLERS : 0) |
         (has_timeline ? GV_HAS_TIMELINE : 0) | (profile->stacks.access_maps.len > 0 ? GV_HAS_ACCESSES : 0);
}

GvProfile *
gv_builder_finish (GvBuilder *self, GError **error)
{
  GvProfile *profile = self->profile;
  gsize most_items = MAX (MAX (profile->stacks.entries.len, profile->frames.len),
                          MAX (profile->calls.arcs.len, profile->calls.selves.len));

  if (most_items > GV_MAX_ITEMS)
    {
      gv_fail (error, GV_ERROR_LIMIT,
               _("The profile holds more than the limit of 2³¹ stacks, frames or calls."));
      return NULL;
    }

  profile->contents = list_contents (profile);
  name_empty_stacks (self);
  gv_calls_builder_finish (self->calls);
  gv_name_functions (profile);
  gv_find_home_files (profile);
  for (guint i = 0; i < profile->metrics->len; i++)
    ((GvMetric *) g_ptr_array_index (profile->metrics, i))->is_signed = profile->has_negative_costs;
  choose_default_metric (profile);

  return g_object_ref (profile);
}
