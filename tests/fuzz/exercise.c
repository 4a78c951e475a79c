/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "exercise.h"

#include "analysis/compare/gv-comparison.h"
#include "analysis/findings/gv-findings.h"
#include "analysis/gv-lines.h"
#include "analysis/gv-summary.h"
#include "analysis/tree/gv-rows.h"
#include "formats/gv-load.h"

#define MAX_ROWS 40
#define MAX_ROWS_READ 4

static void
read_row (GvTree *tree, guint32 node, GArray *columns)
{
  g_autofree char *label = gv_tree_dup_label (tree, node);
  g_autofree char *place = gv_tree_dup_place (tree, node);
  g_autofree char *name = gv_tree_dup_name (tree, node);

  g_assert_true (g_utf8_validate (label, -1, NULL));
  g_assert_true (g_utf8_validate (name, -1, NULL));
  g_assert_true (g_utf8_validate (place, -1, NULL));
  for (guint i = 0; i < columns->len; i++)
    {
      GvColumn column = g_array_index (columns, GvColumnInfo, i).column;

      g_free (gv_figure_format (gv_tree_read (tree, node, column), gv_column_get_unit (column)));
    }
}

static void
browse (GvTree *tree)
{
  const GvMetric *metric = tree->scope->profile->default_metric;
  g_autoptr (GArray) columns = gv_tree_list_columns (tree, metric);
  g_autoptr (GvRows) rows = gv_rows_new (tree, (GvSort){ gv_tree_get_main_column (tree, metric) });

  gv_rows_begin_open_all (rows, MAX_ROWS, FALSE);
  gv_rows_continue_open_all (rows, G_MAXINT64);
  gv_rows_update (rows);
  for (gsize i = 0; i < rows->nodes.len && i < MAX_ROWS_READ; i++)
    read_row (tree, rows->nodes.data[i], columns);
}

static void
check_self_costs (GvTree *functions)
{
  GvCost totals[GV_MAX_COLUMNS];
  GvCost sum = 0;

  GV_FOR_EACH_CHILD (child, functions, GV_ROOT)
    sum += gv_tree_get_self (functions, child)[0];
  gv_scope_sum_costs (functions->scope, GV_NONE, totals);
  g_assert_cmpuint (sum, ==, totals[0]);
}

static void
exercise_scope (GvProfile *profile, const GvScopeOptions *options)
{
  g_autoptr (GvScope) scope = gv_scope_new (profile, options);

  g_array_unref (gv_list_totals (scope, GV_NONE));
  g_strfreev (gv_list_headlines (scope, profile->default_metric));
  gv_lines_free (gv_lines_new (scope, GV_NONE, GV_NONE, TRUE));
  if (options->filter.my_code)
    g_array_unref (gv_find_problems (scope));

  for (GvTreeKind view = GV_TREE_SITES; view <= GV_TREE_TOP_DOWN; view++)
    if (gv_tree_kind_is_available (view, profile))
      {
        g_autoptr (GvTree) tree = gv_tree_new (scope, &(GvTreeOptions){ view, GV_NONE });

        browse (tree);
        if (view == GV_TREE_FUNCTIONS)
          check_self_costs (tree);
      }
}

static void
compare_with_itself (GvProfile *profile)
{
  GvScope *scopes[2];
  GvTree *tree;

  GvOwnership *ownership = gv_ownership_new (profile);

  gv_comparison_make_scopes ((GvOwnership *[]){ ownership, ownership }, &(GvScopeOptions){ 0 }, scopes);
  g_object_unref (ownership);
  tree = gv_comparison_tree_new (scopes, GV_NONE, &(GvTreeOptions){ GV_TREE_FUNCTIONS, GV_NONE });
  browse (tree);
  g_object_unref (tree);
  g_object_unref (scopes[0]);
  g_object_unref (scopes[1]);
}

gboolean
exercise (const void *bytes, gsize length, const char *format)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (bytes, (gssize) length, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GvProfile) profile = gv_load_stream (stream, "input", NULL, &error);

  g_assert_true ((profile == NULL) == (error != NULL));
  if (profile == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return FALSE;
    }
  if (format != NULL && !g_str_equal (profile->format, format))
    return FALSE;

  exercise_scope (profile, &(GvScopeOptions){ 0 });
  exercise_scope (profile, &(GvScopeOptions){ .filter.my_code = TRUE });
  compare_with_itself (profile);
  return TRUE;
}
