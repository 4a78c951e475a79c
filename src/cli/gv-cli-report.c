/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The commands that write text: summary, table and diff. */

#include "config.h"

#include "cli/gv-cli.h"

#include "analysis/compare/gv-budget.h"
#include "analysis/compare/gv-comparison.h"
#include "analysis/gv-summary.h"
#include "analysis/tree/gv-rows.h"
#include "export/gv-report.h"
#include "formats/gv-presets.h"

#include <glib/gi18n.h>

#define DEFAULT_LIMIT 25

/* A call graph unfolds without end, for all practical purposes. */
#define MAX_CALL_TREE_ROWS 500000

static const char *const views[] = { "sites", "functions", "bottom-up", "top-down", NULL };

gboolean
gv_cli_run_summary (GvCli *self, GError **error)
{
  g_autoptr (GvProfile) profile = gv_cli_load (self, self->paths, g_strv_length (self->paths), error);
  g_autoptr (GvScope) scope = NULL;
  GvScope *scopes[2] = { NULL };
  GString *out;

  /* Hiding changes no total, and findings always name the user's own function. */
  self->my_code = TRUE;
  self->group = g_strdup ("function");
  if (profile == NULL || !gv_cli_make_scopes (self, NULL, profile, scopes, error))
    return FALSE;

  scope = scopes[1];
  out = g_string_new (NULL);
  gv_report_summary (scope, self->format, out);
  return gv_cli_write (self, g_string_free_to_bytes (out), error);
}

static gboolean
is_for_people (const GvCli *self)
{
  return self->format == GV_FORMAT_TEXT || self->format == GV_FORMAT_MARKDOWN;
}

/* Checks what needs no profile, so that a slip of the finger costs no load. */
static gboolean
check_table_options (GvCli *self, guint64 *limit, GError **error)
{
  g_autoptr (GPtrArray) presets = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (const GvPreset *preset = gv_preset_list (); preset->id != NULL; preset++)
    g_ptr_array_add (presets, (gpointer) preset->id);

  *limit = is_for_people (self) && self->preset == NULL ? DEFAULT_LIMIT : 0;
  if (self->limit != NULL && !g_ascii_string_to_unsigned (self->limit, 10, 0, G_MAXINT64, limit, NULL))
    return gv_cli_fail_usage (error, _("--limit needs a whole number, not “%s”."), self->limit);
  return gv_cli_choose ("--view", self->view, views, 0, error) >= 0 &&
         gv_cli_choose ("--preset", self->preset, (const char *const *) presets->pdata, 0, error) >= 0;
}

static gboolean
choose_view (GvCli *self, const GvProfile *profile, GvTreeKind fallback, GvTreeOptions *options,
             GError **error)
{
  options->search = self->search;
  options->preset = gv_preset_find (self->preset);
  options->kind = (GvTreeKind) gv_cli_choose (
      "--view", self->view, views, options->preset != NULL ? GV_TREE_BOTTOM_UP : (int) fallback, NULL);

  if (!gv_tree_kind_is_available (options->kind, profile))
    return gv_cli_fail_usage (error, _("This profile holds no calls, so it has no trees. Use --view=functions, or record with --tool=callgrind."));
  if (options->preset != NULL && !gv_preset_is_available (options->preset, profile))
    return gv_cli_fail_usage (error, _("This profile does not record what the preset “%s” needs."),
                                        self->preset);
  return gv_cli_find_snapshot (self, profile, &options->snapshot, error);
}

static gboolean
choose_sort (GvCli *self, const GvTree *tree, const GvMetric **metric, GvSort *sort, GError **error)
{
  const GvProfile *profile = tree->scope->profile;
  const char *id = self->sort != NULL     ? self->sort
                   : tree->preset != NULL ? tree->preset->metric
                                          : (*metric)->id;
  gboolean is_inclusive = g_str_has_prefix (id, "inclusive:");
  gboolean is_self = g_str_has_prefix (id, "self:");

  if (gv_profile_find_metric (profile, id) == NULL &&
      (g_str_equal (id, "name") ||
       (g_str_equal (id, "calls") && profile->calls.has_counts && !gv_tree_is_comparison (tree))))
    {
      *sort = id[0] == 'n' ? (GvSort){ { GV_ASPECT_NAME }, TRUE } : (GvSort){ { GV_ASPECT_CALLS } };
      return TRUE;
    }

  if ((*metric = gv_cli_find_metric (profile, is_inclusive || is_self ? strchr (id, ':') + 1 : id, error)) ==
      NULL)
    return FALSE;
  if (gv_tree_is_comparison (tree) &&
      ((*metric)->rule != GV_METRIC_SUM ||
       gv_profile_find_metric (tree->sides[0]->scope->profile, (*metric)->id) == NULL))
    return gv_cli_fail_usage (error, _("“%s” is not a total of both runs."), (*metric)->id);

  *sort = (GvSort){ gv_tree_get_main_column (tree, *metric) };
  if (is_inclusive || (is_self && !gv_tree_is_comparison (tree)))
    sort->column.aspect = is_self ? GV_ASPECT_SELF : GV_ASPECT_INCLUSIVE;
  return TRUE;
}

static void
append_snapshot_line (GString *out, const GvTree *tree)
{
  g_autofree char *title = gv_snapshot_dup_title (tree->scope->profile, tree->snapshot);
  g_autofree char *figures = gv_snapshot_dup_figures (tree->scope->profile, tree->snapshot);

  g_string_append_printf (out, "%s: %s\n\n", title, figures);
}

static gboolean
write_table (GvCli *self, GvTree *tree, const GvMetric *metric, guint64 limit, GError **error)
{
  gboolean is_endless =
      tree->kind >= GV_TREE_BOTTOM_UP && gv_profile_has (tree->scope->profile, GV_HAS_CALLS);
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  g_autoptr (GArray) columns = NULL;
  g_autoptr (GvRows) rows = NULL;
  GvTableExport table;
  GString *out;
  GvSort sort = { 0 };

  if (!choose_sort (self, tree, &metric, &sort, error))
    return FALSE;

  rows = gv_rows_new (tree, sort);
  gv_rows_list_first (rows,
                      limit > 0    ? limit
                      : is_endless ? MAX_CALL_TREE_ROWS
                                   : G_MAXINT32,
                      tree->kind == GV_TREE_SITES ? 1 : GV_NONE);
  if (limit == 0 && gv_rows_ran_out_of_budget (rows))
    gv_cli_say (_("warning: the call graph unfolds into more than %u rows. These are the largest."),
                   MAX_CALL_TREE_ROWS);

  columns = gv_tree_list_columns (tree, metric);
  for (guint i = 0; i < columns->len; i++)
    if (g_array_index (columns, GvColumnInfo, i).is_shown || self->format == GV_FORMAT_CSV)
      g_ptr_array_add (shown, &g_array_index (columns, GvColumnInfo, i));

  table = (GvTableExport){ tree,
                           rows->nodes.data,
                           rows->nodes.len,
                           (const GvColumnInfo *const *) shown->pdata,
                           shown->len,
                           sort.column,
                           gv_rows_ran_out_of_budget (rows) };
  out = g_string_new (NULL);
  if (gv_tree_is_comparison (tree))
    gv_report_comparison (&table, &self->comparison, self->format, out);
  else
    {
      if (is_for_people (self) && gv_profile_has (tree->scope->profile, GV_HAS_TIMELINE))
        append_snapshot_line (out, tree);
      gv_table_export (&table, self->format, out);
    }

  if (is_for_people (self) && table.is_partial && limit > 0)
    g_string_append_printf (out, "%s%s\n", self->format == GV_FORMAT_MARKDOWN ? "\n" : "",
                            _("… and smaller rows; --limit=0 shows all."));
  return gv_cli_write (self, g_string_free_to_bytes (out), error);
}

gboolean
gv_cli_run_table (GvCli *self, GError **error)
{
  g_autoptr (GvProfile) profile = NULL;
  g_autoptr (GvScope) scope = NULL;
  g_autoptr (GvTree) tree = NULL;
  GvScope *scopes[2] = { NULL };
  GvTreeOptions options;
  guint64 limit;

  if (!check_table_options (self, &limit, error) ||
      (profile = gv_cli_load (self, self->paths, g_strv_length (self->paths), error)) == NULL ||
      !choose_view (self, profile,
                    gv_profile_has (profile, GV_HAS_STACKS) ? GV_TREE_SITES : GV_TREE_FUNCTIONS, &options,
                    error) ||
      !gv_cli_make_scopes (self, NULL, profile, scopes, error))
    return FALSE;

  scope = scopes[1];
  tree = gv_tree_new (scope, &options);
  return write_table (self, tree, profile->default_metric, limit, error);
}

static gboolean
parse_budgets (GvCli *self, GError **error)
{
  self->comparison.budgets = g_ptr_array_new_with_free_func ((GDestroyNotify) gv_budget_free);
  for (guint i = 0; self->budgets != NULL && self->budgets[i] != NULL; i++)
    {
      GvBudget *budget = gv_budget_parse (self->budgets[i]);

      if (budget == NULL)
        return gv_cli_fail_usage (error,
                                  _("--fail-above needs a growth in percent, such as total-bytes=5%%, or in the metric’s unit, such as total-bytes=+4096; not “%s”."),
                                     self->budgets[i]);
      g_ptr_array_add (self->comparison.budgets, budget);
    }
  return TRUE;
}

static gboolean
check_budgets (GvCli *self, const GvTree *tree, GError **error)
{
  for (guint i = 0; i < self->comparison.budgets->len; i++)
    {
      GvBudget *budget = g_ptr_array_index (self->comparison.budgets, i);
      g_autoptr (GError) failure = NULL;

      if (!gv_budget_check (budget, tree, &failure))
        {
          if (g_error_matches (failure, GV_ERROR, GV_ERROR_UNAVAILABLE))
            return gv_cli_fail_usage (error, "%s", failure->message);
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      if (!budget->has_passed)
        gv_cli_say (_("over budget: %s"), budget->verdict);
      self->is_over_budget |= !budget->has_passed;
    }
  return TRUE;
}

static gboolean
compare (GvCli *self, GvProfile *profiles[2], guint64 limit, GError **error)
{
  g_autoptr (GvTree) tree = NULL;
  GvScope *scopes[2] = { NULL };
  GvTreeOptions options;

  if (!choose_view (self, profiles[1], GV_TREE_FUNCTIONS, &options, error) ||
      !gv_cli_make_scopes (self, profiles[0], profiles[1], scopes, error))
    return FALSE;

  tree = gv_comparison_tree_new (scopes, GV_NONE, &options);
  g_object_unref (scopes[0]);
  g_object_unref (scopes[1]);

  return check_budgets (self, tree, error) &&
         write_table (self, tree, gv_comparison_get_default_metric (profiles[0], profiles[1]), limit, error);
}

gboolean
gv_cli_run_diff (GvCli *self, GError **error)
{
  GvProfile *profiles[2] = { NULL };
  gboolean succeeded;
  guint64 limit;

  if (g_strv_length (self->paths) != 2)
    return gv_cli_fail_usage (error, _("Name two profiles: before and after."));

  self->takes_whole_runs = !self->as_given;
  succeeded = parse_budgets (self, error) && check_table_options (self, &limit, error) &&
              gv_cli_load_pair (self, self->paths[0], self->paths + 1, 1, profiles, error) &&
              compare (self, profiles, limit, error);
  g_clear_object (&profiles[0]);
  g_clear_object (&profiles[1]);
  return succeeded;
}
