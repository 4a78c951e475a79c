/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Splits a DHAT file. The records, which are nearly all of it and hold only integers, go straight into the
 * builder, and the frame table through json-glib. The header is kept as text, closed properly if the file was
 * cut. */

#pragma once

#include "formats/gv-loader.h"

typedef enum
{
  GV_DHAT_TOTAL_BYTES,
  GV_DHAT_TOTAL_BLOCKS,
  GV_DHAT_LIFETIMES,
  GV_DHAT_PEAK_BYTES,
  GV_DHAT_PEAK_BLOCKS,
  GV_DHAT_EXIT_BYTES,
  GV_DHAT_EXIT_BLOCKS,
  GV_DHAT_READ_BYTES,
  GV_DHAT_WRITTEN_BYTES,
  GV_DHAT_MAX_BYTES,
  GV_DHAT_MAX_BLOCKS,
  GV_DHAT_N_COLUMNS,
} GvDhatColumn;

typedef struct
{
  GString *json;
  GV_ARRAY (guint64) lines; /* where each line of @json is in the file */
  gboolean is_cut;
  gboolean has_records;
  guint32 highest_frame;
  guint64 highest_frame_line;
  guint64 first_line_without[GV_DHAT_N_COLUMNS]; /* of a record that lacks the column, or 0 */
} GvDhatScan;

/* @scan starts zeroed, and holds what was read even after an error. */
gboolean gv_dhat_scan (GvDhatScan *scan, GvInput *input, GvBuilder *builder, GError **error);
void gv_dhat_scan_clear (GvDhatScan *scan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvDhatScan, gv_dhat_scan_clear)

const char *gv_dhat_column_get_key (GvDhatColumn column);
