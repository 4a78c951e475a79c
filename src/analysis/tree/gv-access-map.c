/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/tree/gv-access-map.h"

#include <glib/gi18n.h>

#define MAX_LISTED_RANGES 12

static guint32
choose_size (const GvTree *tree, const GvNode *node)
{
  const GvProfile *profile = tree->scope->profile;
  const GvMetric *total = gv_profile_find_metric (profile, GV_TOTAL_BYTES);
  g_autofree GvValue *bytes = g_new0 (GvValue, node->n_entries);
  g_auto (GvIndex) distinct = { 0 };
  guint32 best = GV_NONE;

  for (guint32 i = 0; i < node->n_entries; i++)
    {
      guint32 entry = tree->entries[node->first_entry + i];
      guint32 size = profile->stacks.access_maps.data[entry].block_size;
      guint32 index;

      if (size == 0)
        continue;
      index = gv_index_intern (&distinct, &size);
      bytes[index] += gv_metric_sum (total, gv_profile_get_entry_costs (profile, entry));
      if (best == GV_NONE || bytes[index] > bytes[best])
        best = index;
    }
  return best != GV_NONE ? gv_index_key (&distinct, guint32, best) : 0;
}

/* How the counts change at an offset. Adding a run then takes two steps, however many bytes it covers. */
typedef struct
{
  guint64 count;
  guint64 saturated;
} Step;

/* Looked up once, since a row can have a hundred thousand stacks. */
typedef struct
{
  const GvMetric *read;
  const GvMetric *written;
  const GvMetric *blocks;
} Metrics;

static void
add_entry (GvAccessMap *self, const GvProfile *profile, const Metrics *metrics, guint32 entry, Step *steps)
{
  const GvCost *costs = gv_profile_get_entry_costs (profile, entry);
  GvAccessSpan map = profile->stacks.access_maps.data[entry];
  gboolean is_saturated = FALSE;
  guint16 previous = 0;
  guint32 offset = 0;
  guint64 rises = 0;
  GvValue sum = 0;
  GvValue missing;

  for (guint32 i = 0; i < map.length; i++)
    {
      GvAccessRun run = profile->stacks.access_runs.data[map.start + i];
      guint64 saturated = run.count == GV_ACCESS_SATURATED;

      steps[offset].count += run.count;
      steps[offset].saturated += saturated;
      offset += run.repeat;
      steps[offset].count -= run.count;
      steps[offset].saturated -= saturated;

      /* Each access covers bytes side by side, so every rise in the count is where one started. */
      rises += run.count > previous ? run.count - previous : 0;
      previous = run.count;
      sum += (GvValue) run.count * run.repeat;
      is_saturated |= saturated != 0;
    }

  /* Counts that add up to less than the bytes read and written have lost accesses: their sum over several
   * blocks wrapped around, perhaps to 0, or a resized block went uncounted. A single saturated block is no
   * such case. */
  missing = gv_metric_sum (metrics->read, costs) + gv_metric_sum (metrics->written, costs) - sum;
  if (missing > 0 && !(is_saturated && gv_metric_sum (metrics->blocks, costs) == 1))
    {
      self->has_wrapped = TRUE;
      self->n_doubtful +=
          (guint32) MIN (sum == 0 ? map.block_size : missing / profile->stacks.access_limits.counter_range,
                         self->size - self->n_doubtful);
    }
  else
    self->least_accesses += rises;
  gv_profile_combine_costs (profile, self->costs, costs);
}

GvAccessMap *
gv_access_map_new (const GvTree *tree, guint32 node)
{
  const GvProfile *profile = tree->scope->profile;
  const GvNode *info = gv_tree_get_node (tree, node);
  g_autofree Step *steps = NULL;
  Metrics metrics = { gv_profile_find_metric (profile, GV_READ_BYTES),
                      gv_profile_find_metric (profile, GV_WRITTEN_BYTES),
                      gv_profile_find_metric (profile, GV_TOTAL_BLOCKS) };
  Step level = { 0 };
  GvAccessMap *self;
  guint32 size;

  g_return_val_if_fail (node < tree->nodes.len, NULL);

  if (tree->entries == NULL || !gv_profile_has (profile, GV_HAS_ACCESSES) ||
      (size = choose_size (tree, info)) == 0)
    return NULL;

  self = g_new0 (GvAccessMap, 1);
  self->producer = profile->stacks.access_limits.producer;
  self->size = size;
  self->counts = g_new (guint64, size);
  steps = g_new0 (Step, size + 1);

  for (guint32 i = 0; i < info->n_entries; i++)
    if (profile->stacks.access_maps.data[tree->entries[info->first_entry + i]].block_size == size)
      add_entry (self, profile, &metrics, tree->entries[info->first_entry + i], steps);
    else
      self->is_partial = TRUE;

  for (guint32 offset = 0; offset < size; offset++)
    {
      level.count += steps[offset].count;
      level.saturated += steps[offset].saturated;
      self->counts[offset] = level.saturated > 0 ? GV_ACCESS_UNCOUNTABLE : level.count;
      self->n_untouched += level.count == 0;
    }
  self->n_doubtful = MIN (self->n_doubtful, self->n_untouched);
  self->may_hide_accesses = 2 * self->n_doubtful > self->n_untouched;
  return self;
}

void
gv_access_map_free (GvAccessMap *self)
{
  g_free (self->counts);
  g_free (self);
}

char *
gv_access_map_describe (const GvAccessMap *self, const GvProfile *profile)
{
  GvValue n_blocks = gv_metric_sum (gv_profile_find_metric (profile, GV_TOTAL_BLOCKS), self->costs);
  gulong plural = gv_count_for_plural ((double) n_blocks);
  g_autofree char *blocks = gv_format_count (n_blocks);
  g_autofree char *untouched =
      gv_format_count (self->n_untouched - (self->may_hide_accesses ? 0 : self->n_doubtful));
  g_autofree char *size = gv_format_count (self->size);
  g_autofree char *wasted = gv_format_bytes (n_blocks * (self->n_untouched - self->n_doubtful));

  if (self->n_untouched == 0)
    return g_strdup_printf (
        ngettext ("All %s bytes touched in %s block", "All %s bytes touched in %s blocks", plural), size,
        blocks);
  if (self->may_hide_accesses)
    return g_strdup_printf (
        _("%s of %s bytes have a count of 0, but may have been touched: the counts overflowed"), untouched,
           size);
  if (self->n_doubtful > 0)
    return g_strdup_printf (ngettext ("At least %s of %s bytes untouched in %s block: %s",
                                      "At least %s of %s bytes untouched in %s blocks: %s", plural),
                            untouched, size, blocks, wasted);
  return g_strdup_printf (ngettext ("%s of %s bytes untouched in %s block: %s",
                                    "%s of %s bytes untouched in %s blocks: %s", plural),
                          untouched, size, blocks, wasted);
}

char *
gv_access_map_list_untouched (const GvAccessMap *self)
{
  GString *text = g_string_new (NULL);
  guint n_ranges = 0;

  for (guint32 first = 0; first < self->size; first++)
    {
      guint32 last = first;

      if (self->counts[first] != 0)
        continue;
      if (n_ranges++ == MAX_LISTED_RANGES)
        {
          g_string_append (text, ", …");
          break;
        }

      while (last + 1 < self->size && self->counts[last + 1] == 0)
        last++;
      g_string_append_printf (text, "%s%u", text->len > 0 ? ", " : "", first);
      if (last > first)
        g_string_append_printf (text, "–%u", last);
      first = last;
    }
  return g_string_free (text, FALSE);
}

const char *
gv_access_map_explain_absence (const GvTree *tree, guint32 node)
{
  const GvProfile *profile = tree->scope->profile;
  const GvAccessLimits *limits = &profile->stacks.access_limits;

  if (limits->producer == NULL)
    return _("No access map: this profile does not record reads and writes.");
  if (tree->entries == NULL || gv_tree_get_node (tree, node)->n_entries == 0)
    return _("No access map: select a site or a row of a tree to see one.");
  if (gv_metric_read (gv_profile_find_metric (profile, GV_AVERAGE_SIZE), gv_tree_get_inclusive (tree, node))
          .real > limits->largest_block)
    return limits->too_large_note;
  return limits->mixed_size_note;
}
