/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Every view of every real profile adds up, with and without My Code. */

#include "support.h"

#include "analysis/tree/gv-rows.h"

#define MAX_ROWS 2000

static void
check_cells (GvTree *tree, guint32 node, GArray *columns)
{
  for (guint i = 0; i < columns->len; i++)
    {
      GvColumn column = g_array_index (columns, GvColumnInfo, i).column;
      double whole = gv_tree_get_whole (tree, column);

      if (whole > 0 && !tree->scope->profile->has_negative_costs)
        g_assert_cmpfloat (gv_figure_to_double (gv_tree_read (tree, node, column)), <=, whole);
    }
}

static void
check_view (GvTree *tree)
{
  const GvMetric *metric = tree->scope->profile->default_metric;
  GvColumn column = gv_tree_get_main_column (tree, metric);
  g_autoptr (GArray) columns = gv_tree_list_columns (tree, metric);
  g_autoptr (GvRows) rows = gv_rows_new (tree, (GvSort){ column });
  GvFigure sum = { 0 };

  GV_FOR_EACH_CHILD (child, tree, GV_ROOT)
    sum.value += gv_tree_read (tree, child, column).value;
  assert_value (sum, (gint64) read_figure (tree, GV_ROOT, GV_ASPECT_INCLUSIVE, NULL).value);

  gv_rows_list_first (rows, MAX_ROWS, GV_NONE);
  for (gsize i = 0; i < rows->nodes.len; i++)
    check_cells (tree, rows->nodes.data[i], columns);
}

static void
test_fixture (gconstpointer path)
{
  g_autoptr (GvProfile) profile = load_fixture (path);

  for (GvTreeKind view = GV_TREE_SITES; view <= GV_TREE_TOP_DOWN; view++)
    if (gv_tree_kind_is_available (view, profile))
      {
        g_autoptr (GvTree) all = open_view (g_object_ref (profile), view);
        g_autoptr (GvTree) own = open_my_code (g_object_ref (profile), view);

        check_view (all);
        check_view (own);
      }
}

static void
add_folder (const char *folder)
{
  g_autofree char *location = g_test_build_filename (G_TEST_DIST, "data", folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (location, 0, NULL);
  const char *name;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *test = g_strdup_printf ("/fixtures/%s/%s", folder, name);

      /* One is a source, and the other the empty file that Callgrind leaves beside those of its threads. */
      if (!g_str_equal (name, "shop.cpp") && !g_str_equal (name, "callgrind.out.threads"))
        g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), test_fixture, g_free);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_folder ("cachegrind");
  add_folder ("callgrind");
  add_folder ("dhat");
  add_folder ("massif");
  add_folder ("shop");
  return g_test_run ();
}
