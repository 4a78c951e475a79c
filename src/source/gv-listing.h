/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One page of code with its costs, calls and jumps, row by row. A page is short, so that showing it takes the
 * same few milliseconds whatever the size of the file. Positions are given by line or by address. */

#pragma once

#include "source/gv-disassembly.h"
#include "source/gv-source-text.h"

typedef enum
{
  GV_LISTING_CODE,
  GV_LISTING_REMARK,
  GV_LISTING_CALL, /* leads to the function @target */
  GV_LISTING_JUMP, /* leads to the position @target */
  GV_LISTING_MORE, /* leads to the position @target, on another page */
} GvListingKind;

typedef enum
{
  GV_MARGIN_SELF,
  GV_MARGIN_TOTAL, /* with all that is called */
  GV_N_MARGINS,
} GvMargin;

typedef struct
{
  GvListingKind kind;
  guint64 position; /* 0 for all but code */
  guint64 target;   /* 0 if it leads nowhere, as a call to hidden code does */
  const char *text;
  const char *number; /* the position as shown */
  const char *costs[GV_N_MARGINS];
  const char *tooltip;        /* or NULL */
  double heats[GV_N_MARGINS]; /* from 0 to 1, the costliest row of the function */
} GvListingRow;

typedef struct
{
  GV_ARRAY (GvListingRow) rows;
  guint32 marked_row; /* or GV_NONE */
  guint32 focus_row;  /* the one to scroll to */
  const char *metric_title;
  gboolean has_totals; /* that differ from the self costs */
  GStringChunk *strings;
} GvListing;

/* The page around the line @focus. @breakdown is of one file; without @text only its lines are listed. */
GvListing *gv_listing_new_for_lines (const GvBreakdown *breakdown, const GvSourceText *text, guint32 marked,
                                     guint32 focus);

/* The positions on the page around the address @focus. */
GvSpan gv_listing_get_address_page (const GvBreakdown *breakdown, guint64 focus);

/* Without @instructions, only the addresses are listed. */
GvListing *gv_listing_new_for_addresses (const GvBreakdown *breakdown, const GArray *instructions,
                                         guint64 marked, guint64 focus);

void gv_listing_free (GvListing *self);

/* The rows' texts, one to a line. */
char *gv_listing_dup_text (const GvListing *self);
