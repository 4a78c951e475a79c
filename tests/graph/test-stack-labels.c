/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "../analysis/support.h"

/* Two stacks differ only in which function of the C library called malloc. */
static const char profile[] =
    "{\"dhatFileVersion\":2,\"pps\":[{\"tb\":3,\"tbk\":1,\"fs\":[1,3,4,5]},{\"tb\":2,\"tbk\":1,\"fs\":[2,3,4,"
    "5]},"
    "{\"tb\":1,\"tbk\":1,\"fs\":[1,3,4,6]}],\"ftbl\":[\"[root]\","
    "\"0x4900001: malloc (in /usr/lib/libc.so.6)\",\"0x4900002: calloc (in /usr/lib/libc.so.6)\","
    "\"0x4900003: fopen (in /usr/lib/libc.so.6)\",\"0x4: load (/src/a.c:4)\","
    "\"0x5: main (/src/a.c:8)\",\"0x6: main (/src/a.c:9)\"]}";

static void
test_alike_stacks_are_numbered (void)
{
  g_autoptr (GvTree) tree = open_my_code (load_text (profile), GV_TREE_SITES);
  guint32 site = find_row (tree, GV_ROOT, "load");
  const char *const labels[] = { "fopen ← load ← main:9", "fopen ← load ← main:8 #2",
                                 "fopen ← load ← main:8 #1" };

  for (gint64 i = 0; i < (gint64) G_N_ELEMENTS (labels); i++)
    assert_value (read_figure (tree, find_row (tree, site, labels[i]), GV_ASPECT_INCLUSIVE, NULL), i + 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stack-labels/numbered", test_alike_stacks_are_numbered);
  return g_test_run ();
}
