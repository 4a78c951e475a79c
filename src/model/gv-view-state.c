/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/gv-view-state.h"

#include "analysis/compare/gv-comparison.h"
#include "formats/gv-presets.h"

static GBytes *
ref_bytes (GBytes *bytes)
{
  return bytes != NULL ? g_bytes_ref (bytes) : NULL;
}

static void
set_string (GRefString **field, const char *text)
{
  GRefString *old = *field;

  *field = text != NULL && *text != '\0' ? g_ref_string_new (text) : NULL;
  if (old != NULL)
    g_ref_string_release (old);
}

void
gv_view_state_copy (GvViewState *self, const GvViewState *from)
{
  *self = *from;
  self->search = self->metric = NULL;
  set_string (&self->search, from->search);
  set_string (&self->metric, from->metric);
  self->filter.hidden = g_strdupv (from->filter.hidden);
  self->filter.shown = g_strdupv (from->filter.shown);
  self->parts = ref_bytes (from->parts);
  self->selection = from->selection != NULL ? gv_bookmark_ref (from->selection) : NULL;
  for (int view = 0; view < GV_N_TREE_KINDS; view++)
    self->open[view] = ref_bytes (from->open[view]);
}

void
gv_view_state_clear (GvViewState *self)
{
  set_string (&self->search, NULL);
  set_string (&self->metric, NULL);
  g_clear_pointer (&self->filter.hidden, g_strfreev);
  g_clear_pointer (&self->filter.shown, g_strfreev);
  g_clear_pointer (&self->parts, g_bytes_unref);
  g_clear_pointer (&self->selection, gv_bookmark_unref);
  for (int view = 0; view < GV_N_TREE_KINDS; view++)
    g_clear_pointer (&self->open[view], g_bytes_unref);
}

void
gv_view_state_set_search (GvViewState *self, const char *text)
{
  set_string (&self->search, text);
}

void
gv_view_state_set_metric (GvViewState *self, const char *id)
{
  set_string (&self->metric, id);
  self->has_sort = self->is_ascending = FALSE;
}

void
gv_view_state_set_selection (GvViewState *self, GvBookmark *selection)
{
  g_autoptr (GvBookmark) old = self->selection;

  self->selection = selection != NULL ? gv_bookmark_ref (selection) : NULL;
}

gboolean
gv_page_is_available (GvPage page, const GvProfile *profile, gboolean is_comparison)
{
  return page == GV_PAGE_LIST ||
         (gv_profile_has (profile, GV_HAS_CALLERS) && !(page == GV_PAGE_GRAPH && is_comparison));
}

static void
set_defaults (GvViewState *self, const GvRun *run)
{
  self->has_defaults = TRUE;
  self->filter.my_code = run->has_own_code;
  self->is_top_down[GV_PAGE_TREE] = gv_profile_has (run->profile, GV_HAS_CALLS);
  self->is_top_down[GV_PAGE_FLAME] = TRUE;
  self->snapshot = self->baseline = GV_NONE;
}

static void
fit_metric (GvViewState *self, const GvProfile *profile, const GvProfile *before)
{
  const GvMetric *metric = gv_profile_find_metric (profile, self->metric);

  if (before != NULL &&
      (metric == NULL || !gv_metric_is_sum (metric) || gv_profile_find_metric (before, metric->id) == NULL))
    gv_view_state_set_metric (self, gv_comparison_get_default_metric (before, profile)->id);
  else if (metric == NULL)
    gv_view_state_set_metric (self, profile->default_metric->id);
}

void
gv_view_state_fit (GvViewState *self, const GvRun *run, const GvRun *before)
{
  const GvProfile *profile = run->profile;
  gsize n_snapshots = profile->timeline.snapshots.len;

  if (!self->has_defaults)
    set_defaults (self, run);
  fit_metric (self, profile, before != NULL ? before->profile : NULL);

  if (self->snapshot >= n_snapshots)
    self->snapshot = gv_timeline_find_default (&profile->timeline);
  if (self->baseline >= n_snapshots || before != NULL)
    self->baseline = GV_NONE;
  if (self->parts != NULL && (g_bytes_get_size (self->parts) != profile->calls.parts.len || before != NULL))
    g_clear_pointer (&self->parts, g_bytes_unref);
  if (self->preset != NULL && (before != NULL || !gv_preset_is_available (self->preset, profile)))
    self->preset = NULL;

  self->lists_functions |= gv_profile_has (profile, GV_HAS_CALLS);
  if (!gv_page_is_available (self->page, profile, before != NULL || self->baseline != GV_NONE))
    self->page = GV_PAGE_LIST;
}

static gboolean
have_same_rules (GStrv a, GStrv b)
{
  return a == NULL || b == NULL ? a == b : g_strv_equal ((const char *const *) a, (const char *const *) b);
}

gboolean
gv_view_state_has_same_scope (const GvViewState *self, const GvViewState *other)
{
  return self->filter.my_code == other->filter.my_code && self->grouping == other->grouping &&
         self->parts == other->parts && have_same_rules (self->filter.hidden, other->filter.hidden) &&
         have_same_rules (self->filter.shown, other->filter.shown);
}

GvTreeKind
gv_view_state_get_view (const GvViewState *self)
{
  if (self->page == GV_PAGE_TREE || self->page == GV_PAGE_FLAME)
    return self->is_top_down[self->page] ? GV_TREE_TOP_DOWN : GV_TREE_BOTTOM_UP;
  return self->page == GV_PAGE_GRAPH || self->lists_functions ? GV_TREE_FUNCTIONS : GV_TREE_SITES;
}
