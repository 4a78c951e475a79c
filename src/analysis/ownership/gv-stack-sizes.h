/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a memory profile tells about the size of the blocks of each distinct stack. */

#pragma once

#include "core/gv-profile.h"

typedef struct
{
  GvSpan stack;
  guint64 size;         /* the average, or a multiple of the real size; 0 if unknown */
  GvCost last_bytes;    /* at the latest snapshot */
  guint32 n_samples;    /* how many different figures it rests on */
  gboolean is_one_size; /* all of its blocks have that size */
  gboolean is_repeated; /* and there were several */
} GvStackSize;

/* Returns GvStackSize. */
GArray *gv_list_stack_sizes (const GvProfile *profile);

static inline guint64
gv_common_divisor (guint64 a, guint64 b)
{
  while (b != 0)
    {
      guint64 rest = a % b;

      a = b;
      b = rest;
    }
  return a;
}
