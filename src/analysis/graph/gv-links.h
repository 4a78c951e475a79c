/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The self costs and calls of the chosen parts, still between the profile's own functions. */

#pragma once

#include "analysis/gv-scope.h"

typedef enum
{
  GV_LINK_BRIDGED = 1 << 0, /* it passes through hidden code */
  GV_LINK_ESTIMATE = 1 << 1,
} GvLinkFlags;

typedef struct
{
  GvArc arc;
  guint flags;
  guint64 count;
  const GvCost *costs;
} GvLink;

typedef struct
{
  guint n_columns;
  GvCost *self;       /* one row for each function */
  guint8 *is_defined; /* the file has a block for it */
  GV_ARRAY (GvLink) links;

  /* Set by gv_links_fold() */
  guint8 *self_is_estimate;
  GV_ARRAY (GvCost) bridge_costs;
} GvLinks;

void gv_links_init (GvLinks *self, const GvScope *scope);
void gv_links_clear (GvLinks *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvLinks, gv_links_clear)

/* Gives the cost of hidden functions to their visible callers, and bridges the calls that pass through them.
 */
void gv_links_fold (GvLinks *self, const GvScope *scope);
