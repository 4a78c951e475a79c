/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The figures of Valgrind's execution trees, which it writes in both the Massif and the Callgrind format. */

#pragma once

#include "core/gv-builder.h"

/* Returns NULL if @name is not one of them. */
GvMetric *gv_xtree_metric_new (const char *name);

#define GV_XTREE_N_MEMORY_METRICS 6

const char *gv_xtree_get_memory_metric_name (guint index);

/* If the profile is of leaks, puts the lost bytes first, in the kinds of Memcheck's own summary. */
void gv_xtree_rank_leaks (GvBuilder *builder);
