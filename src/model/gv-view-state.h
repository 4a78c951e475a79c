/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the user has chosen to see in a tab. It names things by ID and identity, so it outlives a reload. */

#pragma once

#include "model/gv-bookmark.h"
#include "model/gv-run.h"

#define GV_N_TREE_KINDS (GV_TREE_TOP_DOWN + 1)

typedef enum
{
  GV_PAGE_LIST,
  GV_PAGE_TREE,
  GV_PAGE_FLAME,
  GV_PAGE_GRAPH,
  GV_N_PAGES,
} GvPage;

typedef struct
{
  gboolean has_defaults; /* those of the profile were filled in */
  GvPage page;
  gboolean lists_functions; /* rather than sites */
  gboolean is_top_down[GV_N_PAGES];
  const GvPreset *preset;
  GRefString *search;

  GvFilter filter;
  GvGrouping grouping;
  GBytes *parts; /* one flag for each, or NULL for all */
  guint32 snapshot;
  guint32 baseline; /* a snapshot to compare it with, or GV_NONE */

  GRefString *metric;
  GvAspect sort_aspect; /* counts only if @has_sort */
  gboolean has_sort;
  gboolean is_ascending;

  GvBookmark *selection;
  GBytes *open[GV_N_TREE_KINDS];
} GvViewState;

void gv_view_state_copy (GvViewState *self, const GvViewState *from);
void gv_view_state_clear (GvViewState *self);

/* Fills in the defaults for @run at first, and afterwards drops what it cannot show. */
void gv_view_state_fit (GvViewState *self, const GvRun *run, const GvRun *before);

gboolean gv_view_state_has_same_scope (const GvViewState *self, const GvViewState *other);
GvTreeKind gv_view_state_get_view (const GvViewState *self);

/* @text may be NULL. */
void gv_view_state_set_search (GvViewState *self, const char *text);

/* Sorts by the main column of the metric. */
void gv_view_state_set_metric (GvViewState *self, const char *id);
void gv_view_state_set_selection (GvViewState *self, GvBookmark *selection);

gboolean gv_page_is_available (GvPage page, const GvProfile *profile, gboolean is_comparison);
