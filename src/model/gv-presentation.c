/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/gv-presentation.h"

#include "analysis/compare/gv-comparison.h"
#include "analysis/gv-series.h"
#include "analysis/gv-summary.h"

#define MAX_ROWS_TO_MATCHES 2000
#define MAX_PRESET_ROWS 20000

/* The narrowest box of a flame graph in a large window. */
#define SMALLEST_FLAME_SHARE (1.0 / 800)
#define MAX_FLAME_NODES 200000

GvPresentation *
gv_presentation_new (GvRun *const runs[2], const GvViewState *state, const GvPresentation *previous)
{
  GvPresentation *self = g_new0 (GvPresentation, 1);
  gboolean keeps_scopes = previous != NULL && memcmp (previous->runs, runs, sizeof previous->runs) == 0 &&
                          gv_view_state_has_same_scope (state, &previous->state);

  gv_view_state_copy (&self->state, state);
  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    {
      g_set_object (&self->runs[side], runs[side]);
      if (keeps_scopes)
        g_set_object (&self->scopes[side], previous->scopes[side]);
    }
  self->active_rules = keeps_scopes ? g_strdupv (previous->active_rules) : NULL;
  return self;
}

void
gv_presentation_free (GvPresentation *self)
{
  g_clear_pointer (&self->rows, gv_rows_free);
  g_clear_pointer (&self->columns, g_array_unref);
  g_clear_object (&self->tree);
  for (int side = GV_BEFORE; side <= GV_AFTER; side++)
    {
      g_clear_object (&self->scopes[side]);
      g_clear_object (&self->runs[side]);
    }
  gv_view_state_clear (&self->state);
  g_strfreev (self->active_rules);
  g_strfreev (self->headlines);
  g_free (self->remark);
  g_free (self);
}

static void
free_in_thread (GTask *task, gpointer source, gpointer presentation, GCancellable *cancellable)
{
  gv_presentation_free (presentation);
  g_task_return_boolean (task, TRUE);
}

static void
start_freeing (gpointer presentation)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_set_task_data (task, presentation, NULL);
  g_task_run_in_thread (task, free_in_thread);
}

void
gv_presentation_discard (GvPresentation *self)
{
  g_idle_add_once (start_freeing, self);
}

/* Many of the user's rules say nothing about this profile. */
static GStrv
find_active_rules (GStrv rules, const GvProfile *profile)
{
  g_autoptr (GStrvBuilder) active = g_strv_builder_new ();
  g_autofree guint8 *flags = g_new0 (guint8, profile->functions.len);

  for (guint i = 0; rules != NULL && rules[i] != NULL; i++)
    if (gv_rule_apply (rules[i], profile, flags, TRUE) > 0)
      g_strv_builder_add (active, rules[i]);
  return g_strv_builder_end (active);
}

static void
make_scopes (GvPresentation *self)
{
  const GvViewState *state = &self->state;
  GvRun *run = self->runs[GV_AFTER];
  GvScopeOptions options = { state->filter, state->grouping,
                             state->parts != NULL ? g_bytes_get_data (state->parts, NULL) : NULL };
  gboolean has_shown_rules = state->filter.shown != NULL && state->filter.shown[0] != NULL;

  options.ownership = run->own_code->ownership;
  self->active_rules = find_active_rules (state->filter.hidden, run->profile);
  if (self->runs[GV_BEFORE] != NULL)
    gv_comparison_make_scopes (
        (GvOwnership *[]){ self->runs[GV_BEFORE]->own_code->ownership, run->own_code->ownership }, &options,
        self->scopes);
  else if (state->filter.my_code && self->active_rules[0] == NULL && !has_shown_rules &&
           state->grouping == run->own_code->groups.grouping && state->parts == NULL)
    self->scopes[GV_AFTER] = g_object_ref (run->own_code);
  else
    self->scopes[GV_AFTER] = gv_scope_new (run->profile, &options);
}

static GvTree *
make_tree (const GvPresentation *self)
{
  const GvViewState *state = &self->state;
  GvTreeOptions options = { gv_view_state_get_view (state), state->snapshot, state->search };
  GvScope *scope = self->scopes[GV_AFTER];

  if (self->scopes[GV_BEFORE] != NULL)
    return gv_comparison_tree_new (self->scopes, GV_NONE, &options);
  if (state->baseline != GV_NONE)
    return gv_comparison_tree_new ((GvScope *[]){ scope, scope }, state->baseline, &options);

  if (state->page == GV_PAGE_TREE && options.kind == GV_TREE_BOTTOM_UP)
    options.preset = state->preset;
  return gv_tree_new (scope, &options);
}

static GvSort
choose_sort (const GvPresentation *self)
{
  const GvViewState *state = &self->state;
  GvColumn wanted = { state->sort_aspect,
                      state->sort_aspect == GV_ASPECT_NAME || state->sort_aspect == GV_ASPECT_CALLS
                          ? NULL
                          : self->metric };

  for (guint i = 0; state->has_sort && i < self->columns->len; i++)
    if (wanted.aspect == GV_ASPECT_NAME ||
        gv_column_equal (g_array_index (self->columns, GvColumnInfo, i).column, wanted))
      return (GvSort){ wanted, state->is_ascending };
  return (GvSort){ gv_tree_get_main_column (self->tree, self->metric) };
}

static void
open_rows (GvPresentation *self)
{
  GvTreeKind view = self->tree->kind;

  if (self->state.open[view] != NULL)
    gv_rows_restore_open (self->rows, self->state.open[view]);

  if (self->tree->preset != NULL || (self->state.search != NULL && view >= GV_TREE_BOTTOM_UP))
    {
      gv_rows_begin_open_all (self->rows, self->tree->preset != NULL ? MAX_PRESET_ROWS : MAX_ROWS_TO_MATCHES,
                              self->tree->preset == NULL);
      gv_rows_continue_open_all (self->rows, G_MAXINT64);
    }
}

static guint32
find_first_match (const GvRows *rows)
{
  for (gsize i = 0; i < rows->nodes.len; i++)
    if (gv_tree_get_node (rows->tree, rows->nodes.data[i])->flags & GV_NODE_MATCHES)
      return rows->nodes.data[i];
  return rows->nodes.len > 0 ? rows->nodes.data[0] : GV_NONE;
}

static void
choose_selection (GvPresentation *self)
{
  gboolean is_first_look =
      self->state.open[self->tree->kind] == NULL && self->tree->kind >= GV_TREE_BOTTOM_UP;

  self->selected = self->state.selection != NULL
                       ? gv_bookmark_find (self->state.selection, self->rows, GV_NONE, TRUE)
                       : GV_NONE;
  if (self->selected != GV_NONE)
    gv_rows_open_ancestors (self->rows, self->selected);
  gv_rows_update (self->rows);

  if (self->selected == GV_NONE ||
      (self->state.search != NULL &&
       !(gv_tree_get_node (self->tree, self->selected)->flags & (GV_NODE_MATCHES | GV_NODE_UNDER_MATCH))))
    self->selected = find_first_match (self->rows);

  /* A tree that is all closed says no more than the list. */
  if (is_first_look && self->selected != GV_NONE)
    {
      gv_rows_open_chain (self->rows, self->rows->nodes.data[0]);
      gv_rows_update (self->rows);
    }
}

/* So that the main thread finds ready the nodes that it will draw. */
static void
prepare_flame (GvPresentation *self)
{
  GvTree *tree = self->tree;
  GvColumn column = { gv_tree_is_comparison (tree) ? GV_ASPECT_AFTER : GV_ASPECT_INCLUSIVE,
                      gv_profile_choose_sum (tree->scope->profile, self->metric) };
  double least = SMALLEST_FLAME_SHARE * (double) gv_tree_read (tree, GV_ROOT, column).value;

  for (guint32 node = GV_ROOT; least > 0 && node < MIN (tree->nodes.len, MAX_FLAME_NODES); node++)
    if ((double) gv_tree_read (tree, node, column).value >= least)
      gv_tree_expand (tree, node);
}

static void
sum_up (GvPresentation *self)
{
  g_autoptr (GArray) before = NULL;
  g_autoptr (GArray) after = NULL;

  if (!gv_tree_is_comparison (self->tree))
    {
      self->headlines = gv_list_headlines (self->tree->scope, self->metric);
      return;
    }

  before = gv_list_compared_totals (self->tree, GV_BEFORE);
  after = gv_list_compared_totals (self->tree, GV_AFTER);
  self->remark = gv_describe_compared_rows (before, after);
  self->headlines = gv_list_changes (before, after, self->metric);
}

void
gv_presentation_build (GvPresentation *self)
{
  GvProfile *profile = self->runs[GV_AFTER]->profile;

  gv_view_state_fit (&self->state, self->runs[GV_AFTER], self->runs[GV_BEFORE]);
  if (self->scopes[GV_AFTER] == NULL)
    make_scopes (self);
  if (gv_profile_has (profile, GV_HAS_TIMELINE))
    gv_scope_get_series (self->scopes[GV_AFTER]);

  self->metric = gv_profile_find_metric (profile, self->state.metric);
  self->tree = make_tree (self);
  self->columns = gv_tree_list_columns (self->tree, self->metric);
  self->rows = gv_rows_new (self->tree, choose_sort (self));
  sum_up (self);
  open_rows (self);
  choose_selection (self);
  if (self->state.page == GV_PAGE_FLAME)
    prepare_flame (self);
}

char *
gv_presentation_dup_side_name (const GvPresentation *self, int side)
{
  const GvTree *tree = self->tree->sides[side];
  g_autofree char *snapshot = gv_profile_has (tree->scope->profile, GV_HAS_TIMELINE)
                                  ? gv_snapshot_dup_title (tree->scope->profile, tree->snapshot)
                                  : NULL;

  return self->runs[GV_BEFORE] != NULL ? g_strjoin (", ", self->runs[side]->name, snapshot, NULL)
                                       : g_steal_pointer (&snapshot);
}
