/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the files of the DHAT loader share.
 *
 * The scanner splits a file. The records, which are nearly all of it and hold only integers, go straight into
 * the builder, and the frame table through json-glib. The header is kept as text, closed properly if the file
 * was cut. */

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
  GV_DHAT_N_SUMMED_COLUMNS, /* the profile wants those first; the rest combine by their maximum */
  GV_DHAT_MAX_BYTES = GV_DHAT_N_SUMMED_COLUMNS,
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

/* Returns the error, or NULL. @scan starts zeroed, and holds what was read even after an error. */
GError *gv_dhat_scan (GvDhatScan *scan, GvInput *input, GvBuilder *builder);
void gv_dhat_scan_clear (GvDhatScan *scan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvDhatScan, gv_dhat_scan_clear)

const char *gv_dhat_column_get_key (GvDhatColumn column);

/* Adds a frame for each label in @json, which is an array of strings. */
gboolean gv_dhat_add_frames (GvBuilder *builder, const GString *json, GError **error);

/* The table comes last in the file, so a cut takes it first. Stands in for the frames that it lacks. */
void gv_dhat_number_unnamed_frames (GvBuilder *builder);

/* What a DHAT file says that it recorded, and in which words. */
typedef struct
{
  gboolean has_lifetimes;
  gboolean has_accesses;
  const char *verb;        /* “Allocated” */
  const char *bytes_word;  /* NULL for bytes */
  const char *blocks_word; /* NULL for blocks */
} GvDhatMode;

/* The profile's clock must be set by now. */
void gv_dhat_add_metrics (GvBuilder *builder, const GvDhatMode *mode);
