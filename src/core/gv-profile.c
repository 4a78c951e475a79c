/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/gv-profile.h"

#include "core/names/gv-labels.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (GvProfile, gv_profile, G_TYPE_OBJECT)

static void
gv_profile_finalize (GObject *object)
{
  GvProfile *self = GV_PROFILE (object);

  g_clear_pointer (&self->labels, gv_labels_free);
  g_free (self->kind);
  g_free (self->mode);
  g_free (self->command);
  g_free (self->producer);
  g_free (self->clock.title);
  g_ptr_array_unref (self->warnings);
  g_ptr_array_unref (self->metrics);
  gv_strings_free (self->strings);
  gv_index_clear (&self->functions);
  gv_array_clear (&self->contexts);
  gv_array_clear (&self->callers);
  gv_array_clear (&self->frames);
  gv_array_clear (&self->timeline.snapshots);
  gv_array_clear (&self->stacks.frames);
  gv_array_clear (&self->stacks.entries);
  gv_array_clear (&self->stacks.costs);
  gv_array_clear (&self->stacks.sets);
  gv_array_clear (&self->stacks.access_maps);
  gv_array_clear (&self->stacks.access_runs);
  gv_array_clear (&self->calls.parts);
  gv_array_clear (&self->calls.part_costs);
  gv_array_clear (&self->calls.selves);
  gv_array_clear (&self->calls.self_costs);
  gv_array_clear (&self->calls.arcs);
  gv_array_clear (&self->calls.arc_counts);
  gv_array_clear (&self->calls.arc_costs);
  gv_positions_clear (&self->calls.positions);
  g_free (self->calls.callee_of_target);

  G_OBJECT_CLASS (gv_profile_parent_class)->finalize (object);
}

static void
gv_profile_class_init (GvProfileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_profile_finalize;
}

static void
gv_profile_init (GvProfile *self)
{
  GvFunction system_code = { .flags = GV_FUNCTION_PLACEHOLDER };

  self->is_complete = TRUE;
  self->labels = gv_labels_new (self, NULL);
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->metrics = g_ptr_array_new_with_free_func ((GDestroyNotify) gv_metric_free);
  self->strings = gv_strings_new ();
  gv_array_push (&self->contexts, (GvSpan){ 0 });
  self->clock.peak = -1;
  self->timeline.marked_peak = GV_NONE;

  system_code.name = gv_strings_intern_text (self->strings, _("System Code"));
  gv_index_intern (&self->functions, &system_code);
}

const GvMetric *
gv_profile_find_metric (const GvProfile *self, const char *id)
{
  for (guint i = 0; i < self->metrics->len; i++)
    if (g_strcmp0 (gv_profile_get_metric (self, i)->id, id) == 0)
      return gv_profile_get_metric (self, i);
  return NULL;
}

char *
gv_profile_dup_function_name (const GvProfile *self, guint32 function)
{
  const GvFunction *info = gv_profile_get_function (self, function);
  GString *name = g_string_new (gv_profile_get_string (self, info->name));
  const char *caller;

  /* Callers can be given by ID, so a short line can stand for an endless name. */
  for (guint32 i = 0;
       (caller = gv_profile_get_caller (self, info->context, i)) != NULL && name->len <= GV_MAX_LINE_BYTES;
       i++)
    g_string_append (g_string_append_c (name, '\''), caller);
  return g_string_free (name, FALSE);
}

guint64
gv_profile_hash_function (const GvProfile *self, guint32 function)
{
  const GvFunction *info = gv_profile_get_function (self, function);
  guint64 hash = gv_hash_mix (gv_strings_get_hash (self->strings, info->symbol),
                              gv_strings_get_hash (self->strings, info->file));

  return gv_hash_mix (hash, gv_strings_get_hash (self->strings, info->object));
}

void
gv_profile_sum_costs (const GvProfile *self, guint32 stack_set, const guint8 *parts, GvCost *totals)
{
  g_return_if_fail (stack_set == GV_NONE || stack_set < self->stacks.sets.len);

  memset (totals, 0, self->n_columns * sizeof *totals);

  for (gsize part = 0; part < self->calls.parts.len; part++)
    if (parts == NULL || parts[part])
      gv_costs_add (totals, self->calls.part_costs.data + part * self->n_columns, self->n_columns);

  if (self->calls.parts.len == 0 && stack_set < self->stacks.sets.len)
    {
      GvStackSet set = self->stacks.sets.data[stack_set];

      for (guint32 i = 0; i < set.n_entries; i++)
        gv_profile_combine_costs (self, totals, gv_profile_get_entry_costs (self, set.first_entry + i));
    }
}

guint32
gv_profile_get_stack_set (const GvProfile *self, guint32 snapshot)
{
  if (!gv_profile_has (self, GV_HAS_TIMELINE))
    return self->stacks.sets.len > 0 ? 0 : GV_NONE;
  if (snapshot >= self->timeline.snapshots.len)
    snapshot = gv_timeline_find_default (&self->timeline);
  return self->timeline.snapshots.data[snapshot].stack_set;
}
