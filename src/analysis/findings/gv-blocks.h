/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The blocks of one stack or of several, as a profile that follows each through its life saw them.
 *
 * A realloc counts as one more block of the new size, and what it keeps as read and written. The block's life
 * counts once, and stays with the stack that first made it. */

#pragma once

#include "analysis/tree/gv-tree.h"

typedef struct
{
  double count;
  double bytes;
  double lifetime; /* the average */
  double peak_count;
  double peak_bytes;
  double exit_count;
  double exit_bytes;
  double most_count; /* these two are lower bounds */
  double most_bytes;
  double read; /* these two are negative if accesses are not recorded */
  double written;
} GvBlocks;

#define GV_N_BLOCK_FIGURES (sizeof (GvBlocks) / sizeof (double))

/* The metrics are looked up once, since a profile can have a hundred thousand stacks. */
typedef struct
{
  const GvProfile *profile;
  const GvMetric *metrics[GV_N_BLOCK_FIGURES];
} GvBlockReader;

void gv_block_reader_init (GvBlockReader *self, const GvProfile *profile);
GvBlocks gv_block_reader_read (const GvBlockReader *self, const GvCost *costs);

/* The most that were live at once, as far as the file tells. */
double gv_blocks_count_live (const GvBlocks *self, const GvProfile *profile);

/* What the frames between a site and the allocator say. */
typedef enum
{
  GV_ALLOCATION_ZEROED = 1 << 0,
  GV_ALLOCATION_ARRAY = 1 << 1,
  GV_ALLOCATION_BY_LIBRARY =
      1 << 2,                    /* a container or the like made it, and would not resize it time and again */
  GV_ALLOCATION_BY_NEW = 1 << 3, /* so it is never resized */
} GvAllocationTraits;

GvAllocationTraits gv_read_allocation (const GvScope *scope, guint32 entry);

/* The size of all blocks of @entry if they have one and were never resized; otherwise 0. */
guint32 gv_get_fixed_size (const GvProfile *profile, guint32 entry, const GvBlocks *blocks);
