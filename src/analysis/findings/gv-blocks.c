/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/findings/gv-blocks.h"

#include "analysis/ownership/gv-owners.h"
#include "core/names/gv-known-code.h"
#include "core/names/gv-name.h"

#include <math.h>

#define MAX_FRAMES_READ 32

void
gv_block_reader_init (GvBlockReader *self, const GvProfile *profile)
{
  static const char *const ids[GV_N_BLOCK_FIGURES] = {
    GV_TOTAL_BLOCKS, GV_TOTAL_BYTES, GV_AVERAGE_LIFETIME, GV_PEAK_BLOCKS, GV_PEAK_BYTES,    GV_EXIT_BLOCKS,
    GV_EXIT_BYTES,   GV_MAX_BLOCKS,  GV_MAX_BYTES,        GV_READ_BYTES,  GV_WRITTEN_BYTES,
  };

  self->profile = profile;
  for (gsize i = 0; i < GV_N_BLOCK_FIGURES; i++)
    self->metrics[i] = gv_profile_find_metric (profile, ids[i]);
}

GvBlocks
gv_block_reader_read (const GvBlockReader *self, const GvCost *costs)
{
  double figures[GV_N_BLOCK_FIGURES];
  GvBlocks blocks;

  for (gsize i = 0; i < GV_N_BLOCK_FIGURES; i++)
    figures[i] =
        self->metrics[i] != NULL ? gv_figure_to_double (gv_metric_read (self->metrics[i], costs)) : -1;
  memcpy (&blocks, figures, sizeof blocks);
  return blocks;
}

/* A stack's maximum is noted only while the whole heap is at its highest, so it is often too low. The
 * lifetimes give the average number of blocks, which the maximum cannot be below. */
double
gv_blocks_count_live (const GvBlocks *self, const GvProfile *profile)
{
  double average = profile->clock.end > 0 ? round (self->count * self->lifetime / profile->clock.end) : 0;

  return MAX (self->most_count, MIN (average, self->count));
}

static GvAllocationTraits
read_frame (const GvScope *scope, guint32 function)
{
  const GvProfile *profile = scope->profile;
  const GvFunction *info = gv_profile_get_function (profile, function);
  const char *file = gv_profile_get_string (profile, info->file);
  g_autofree char *name = gv_name_get_qualified (gv_profile_get_string (profile, info->name));
  gboolean is_system = gv_scope_get_owners (scope)[function] == GV_OWNER_SYSTEM;
  gboolean is_new = g_str_has_prefix (name, "operator new") || g_str_has_prefix (name, "std::allocator") ||
                    (is_system && g_str_has_suffix (file, "allocator.h"));
  gboolean is_raw = gv_is_known (GV_KNOWN_ALLOCATOR_NAME, name) ||
                    gv_is_known (GV_KNOWN_LIKELY_WRAPPER_NAME, name) ||
                    !gv_function_is_named (profile, function);

  return (gv_is_known (GV_KNOWN_ZEROING_NAME, name) ? GV_ALLOCATION_ZEROED : 0) |
         (gv_is_known (GV_KNOWN_ARRAY_CODE, name) || gv_is_known (GV_KNOWN_ARRAY_CODE, file)
              ? GV_ALLOCATION_ARRAY
              : 0) |
         (is_new ? GV_ALLOCATION_BY_NEW : 0) |
         (is_new || (is_system && !is_raw) ? GV_ALLOCATION_BY_LIBRARY : 0);
}

GvAllocationTraits
gv_read_allocation (const GvScope *scope, guint32 entry)
{
  const GvProfile *profile = scope->profile;
  const guint32 *stack = profile->stacks.frames.data + profile->stacks.entries.data[entry].start;
  guint32 depth = MIN (scope->site_depths[entry], MAX_FRAMES_READ);
  GvAllocationTraits traits = 0;

  for (guint32 i = 0; i < depth; i++)
    traits |= read_frame (scope, profile->frames.data[stack[i]].function);
  if (depth < profile->stacks.entries.data[entry].length)
    traits |= read_frame (scope, profile->frames.data[stack[depth]].function) & GV_ALLOCATION_ARRAY;
  return traits;
}

guint32
gv_get_fixed_size (const GvProfile *profile, guint32 entry, const GvBlocks *blocks)
{
  /* Only blocks of one size get an access map, and a block loses its own when it is resized. */
  guint32 size =
      entry < profile->stacks.access_maps.len ? profile->stacks.access_maps.data[entry].block_size : 0;

  return size * blocks->count == blocks->bytes ? size : 0;
}
