/* The figures of a whole run. */

#pragma once

#include "analysis/gv-tree.h"

typedef struct
{
  const char *id;
  const char *title;
  GvUnit unit;
  GvValue value;
  gboolean is_headline;
} GvTotal;

/* GvTotal for every metric that adds up. With a timeline they are those of @snapshot; GV_NONE means the
 * highest. The strings belong to the profile. */
GArray *gv_list_totals (const GvScope *scope, guint32 snapshot);

/* Of one side of a comparison. Two runs compare their highest snapshots, and one run the two that were
 * chosen. */
GArray *gv_list_compared_totals (const GvTree *comparison, int side);

const GvTotal *gv_find_total (GArray *totals, const char *id);

/* A few phrases: “Peak 2.07 MiB, 33% into the run”. */
GStrv gv_list_headlines (const GvScope *scope, const GvMetric *metric);

/* One phrase for each headline figure: “Allocated 37.4 MiB → 3.07 MiB (−91.8%)”. */
GStrv gv_list_changes (GArray *before, GArray *after, const GvMetric *metric);

/* “Snapshot 16 (peak)” */
char *gv_snapshot_dup_title (const GvProfile *profile, guint32 snapshot);

/* “Heap 2.05 MiB · Overhead 151 KiB · Instructions 11.1 M” */
char *gv_snapshot_dup_figures (const GvProfile *profile, guint32 snapshot);
