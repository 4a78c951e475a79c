/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "export/gv-text-format.h"

static void
test_quoting (void)
{
  static const struct
  {
    GvTextFormat format;
    const char *text;
    const char *quoted;
  } cases[] = {
    { GV_FORMAT_TEXT, "a<b>\x1b[0m\n", "a<b>\\x1b[0m\\n" },
    { GV_FORMAT_JSON, "\"é\"\\\x1f\xc2\x9b", "\"\\\"é\\\"\\\\\\u001f\\u009b\"" },
    { GV_FORMAT_CSV, "a,\"b\"", "\"a,\"\"b\"\"\"" },
    { GV_FORMAT_CSV, " =1+1", "\"' =1+1\"" },
    { GV_FORMAT_CSV, "\t=1", "\"\\t=1\"" },
    { GV_FORMAT_MARKDOWN, "a_b<T&>|*_[x]`", "a_b&lt;T&amp;&gt;\\|\\*\\_\\[x\\]\\`" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) out = g_string_new (NULL);

      gv_append_quoted (out, cases[i].format, cases[i].text);
      g_assert_cmpstr (out->str, ==, cases[i].quoted);
    }
}

static void
assert_grid (GvTextFormat format, const char *expected)
{
  g_autoptr (GvGrid) grid = gv_grid_new (format);
  g_autoptr (GString) out = g_string_new (NULL);

  gv_grid_add_text (grid, "Name");
  gv_grid_add_text (grid, "Size");
  gv_grid_end_row (grid);
  gv_grid_add_text (grid, "関数名");
  gv_grid_add_figure (grid, (GvFigure){ 1536, .flags = GV_FIGURE_ESTIMATE }, (GvUnit){ GV_UNIT_BYTES });
  gv_grid_write (grid, out);
  g_assert_cmpstr (out->str, ==, expected);
}

static void
test_grid (void)
{
  assert_grid (GV_FORMAT_TEXT, "Name         Size\n関数名  ~1.50 KiB\n");
  assert_grid (GV_FORMAT_CSV, "\"Name\",\"Size\"\n\"関数名\",1536\n");
  assert_grid (GV_FORMAT_MARKDOWN, "| Name | Size |\n| --- | ---: |\n| 関数名 | ~1.50 KiB |\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text-format/quoting", test_quoting);
  g_test_add_func ("/text-format/grid", test_grid);
  return g_test_run ();
}
