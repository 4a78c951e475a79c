/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support.h"

#include "formats/gv-load.h"

GvProfile *
load_fixture (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data", path, NULL));
  g_autoptr (GError) error = NULL;
  GvProfile *profile = gv_load_files (&file, 1, NULL, NULL, &error);

  g_assert_no_error (error);
  return profile;
}

GvProfile *
load_text (const char *text)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (text, -1, NULL);
  g_autoptr (GError) error = NULL;
  GvProfile *profile = gv_load_stream (stream, "text", NULL, &error);

  g_assert_no_error (error);
  return profile;
}

static GvTree *
open_tree (GvProfile *profile, GvTreeKind view, gboolean my_code)
{
  g_autoptr (GvScope) scope = gv_scope_new (profile, &(GvScopeOptions){ .filter.my_code = my_code });

  g_object_unref (profile);
  return gv_tree_new (scope, &(GvTreeOptions){ view, GV_NONE });
}

GvTree *
open_view (GvProfile *profile, GvTreeKind view)
{
  return open_tree (profile, view, FALSE);
}

GvTree *
open_my_code (GvProfile *profile, GvTreeKind view)
{
  return open_tree (profile, view, TRUE);
}

guint32
find_row (GvTree *tree, guint32 parent, const char *label)
{
  GV_FOR_EACH_CHILD (child, tree, parent)
    {
      g_autofree char *name = gv_tree_dup_label (tree, child);
      g_autofree char *place = gv_tree_dup_place (tree, child);
      g_autofree char *both = g_strjoin (" ", name, place, NULL);

      if (g_str_equal (name, label) || g_str_equal (both, label))
        return child;
    }
  g_error ("There is no row “%s”", label);
}

GvFigure
read_figure (const GvTree *tree, guint32 node, GvAspect aspect, const char *metric)
{
  const GvProfile *profile = tree->scope->profile;

  return gv_tree_read (tree, node,
                       (GvColumn){ aspect, metric != NULL ? gv_profile_find_metric (profile, metric)
                                                          : profile->default_metric });
}
