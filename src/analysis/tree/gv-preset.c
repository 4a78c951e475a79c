/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/tree/gv-preset.h"

#include "analysis/tree/gv-tree-private.h"

#include <glib/gi18n.h>

#define TINY_BYTES 16
#define LOW_ACCESSES 0.4
#define HIGH_ACCESSES 1000

static const GvPreset presets[] = {
  { "total-bytes", N_ ("Total Bytes"), GV_TOTAL_BYTES, GV_PRESET_ANY },
  { "total-blocks", N_ ("Total Blocks"), GV_TOTAL_BLOCKS, GV_PRESET_ANY },
  { "tiny", N_ ("Tiny Blocks"), GV_TOTAL_BLOCKS, GV_PRESET_TINY },
  { "short-lived", N_ ("Short-Lived Blocks"), GV_TOTAL_BLOCKS, GV_PRESET_SHORT_LIVED },
  { "zero-access-bytes", N_ ("Bytes Never Read or Never Written"), GV_TOTAL_BYTES, GV_PRESET_ZERO_ACCESS },
  { "zero-access-blocks", N_ ("Blocks Never Read or Never Written"), GV_TOTAL_BLOCKS, GV_PRESET_ZERO_ACCESS },
  { "low-access-bytes", N_ ("Rarely Accessed Bytes"), GV_TOTAL_BYTES, GV_PRESET_LOW_ACCESS },
  { "low-access-blocks", N_ ("Rarely Accessed Blocks"), GV_TOTAL_BLOCKS, GV_PRESET_LOW_ACCESS },
  { "peak-bytes", N_ ("Bytes at Peak"), GV_PEAK_BYTES, GV_PRESET_ANY },
  { "exit-bytes", N_ ("Bytes at Exit"), GV_EXIT_BYTES, GV_PRESET_ANY },
  { "read-bytes", N_ ("Reads"), GV_READ_BYTES, GV_PRESET_ANY },
  { "high-access-reads", N_ ("Reads of Heavily Accessed Blocks"), GV_READ_BYTES, GV_PRESET_HIGH_ACCESS },
  { "written-bytes", N_ ("Writes"), GV_WRITTEN_BYTES, GV_PRESET_ANY },
  { "high-access-writes", N_ ("Writes to Heavily Accessed Blocks"), GV_WRITTEN_BYTES, GV_PRESET_HIGH_ACCESS },
  { NULL },
};

const GvPreset *
gv_preset_list (void)
{
  return presets;
}

const GvPreset *
gv_preset_find (const char *id)
{
  for (const GvPreset *preset = presets; preset->id != NULL; preset++)
    if (g_strcmp0 (preset->id, id) == 0)
      return preset;
  return NULL;
}

gboolean
gv_preset_is_available (const GvPreset *self, const GvProfile *profile)
{
  const char *needed = self->test == GV_PRESET_SHORT_LIVED   ? GV_AVERAGE_LIFETIME
                       : self->test >= GV_PRESET_ZERO_ACCESS ? GV_READS_PER_BYTE
                                                             : GV_AVERAGE_SIZE;

  return gv_profile_has (profile, GV_HAS_STACKS) && gv_profile_find_metric (profile, self->metric) != NULL &&
         gv_profile_find_metric (profile, needed) != NULL;
}

static double
measure (const GvTree *tree, guint32 node, const char *metric)
{
  return gv_figure_to_double (gv_metric_read (gv_profile_find_metric (tree->scope->profile, metric),
                                              gv_tree_get_inclusive (tree, node)));
}

static gboolean
is_large (const GvTree *tree, guint32 node)
{
  const GvPreset *preset = tree->preset;

  return measure (tree, node, preset->metric) >=
         (preset->test == GV_PRESET_ANY ? 0.01 : 0.005) * measure (tree, GV_ROOT, preset->metric);
}

static gboolean
passes_test (const GvTree *tree, guint32 node)
{
  GvPresetTest test = tree->preset->test;
  gboolean is_one_way;

  if (test == GV_PRESET_ANY)
    return TRUE;
  if (test == GV_PRESET_TINY)
    return measure (tree, node, GV_AVERAGE_SIZE) <= TINY_BYTES;
  if (test == GV_PRESET_SHORT_LIVED)
    return measure (tree, node, GV_AVERAGE_LIFETIME) <= tree->scope->profile->clock.short_lived;
  if (test == GV_PRESET_HIGH_ACCESS)
    return MAX (measure (tree, node, GV_READS_PER_BYTE), measure (tree, node, GV_WRITES_PER_BYTE)) >=
           HIGH_ACCESSES;

  is_one_way = measure (tree, node, GV_READ_BYTES) == 0 || measure (tree, node, GV_WRITTEN_BYTES) == 0;
  if (test == GV_PRESET_ZERO_ACCESS)
    return is_one_way;
  return !is_one_way && MIN (measure (tree, node, GV_READS_PER_BYTE),
                             measure (tree, node, GV_WRITES_PER_BYTE)) <= LOW_ACCESSES;
}

/* Children must follow each other, so each opened node gets its spare child at once. */
static void
open_large_nodes (GvTree *tree)
{
  for (guint32 node = GV_ROOT; node < tree->nodes.len; node++)
    {
      if (node != GV_ROOT && !is_large (tree, node))
        continue;

      gv_tree_expand (tree, node);
      if (gv_tree_get_node (tree, node)->n_children > 0)
        {
          guint32 spare = gv_tree_add_child (tree, node, 1, GV_SYSTEM_CODE, 0);

          gv_tree_get_node (tree, spare)->flags |= GV_NODE_INSIGNIFICANT;
        }
    }
}

void
gv_preset_prune (GvTree *tree)
{
  const GvProfile *profile = tree->scope->profile;
  g_autofree guint8 *is_kept = NULL;

  /* All is at least 1% of nothing, so there is no need to look. */
  if (tree->preset->test == GV_PRESET_ANY && measure (tree, GV_ROOT, tree->preset->metric) == 0)
    return;

  open_large_nodes (tree);
  is_kept = g_new0 (guint8, tree->nodes.len);

  /* Children come after their parents, and the spare one after its siblings. */
  for (guint32 node = (guint32) tree->nodes.len - 1; node != GV_ROOT; node--)
    {
      GvNode *info = gv_tree_get_node (tree, node);
      const GvNode *parent = gv_tree_get_node (tree, info->parent);
      guint32 spare = parent->first_child + parent->n_children - 1;

      if (is_kept[node] || (node != spare && is_large (tree, node) && passes_test (tree, node)))
        {
          is_kept[info->parent] = TRUE;
          continue;
        }

      info->flags |= GV_NODE_DROPPED;
      if (node == spare)
        continue;
      gv_tree_get_node (tree, spare)->flags &= ~GV_NODE_DROPPED;
      gv_tree_get_node (tree, spare)->calls++;
      gv_profile_combine_costs (profile, gv_tree_get_inclusive (tree, spare),
                                gv_tree_get_inclusive (tree, node));
      gv_profile_combine_costs (profile, gv_tree_get_self (tree, spare), gv_tree_get_self (tree, node));
    }
}
