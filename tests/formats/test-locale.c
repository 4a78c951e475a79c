/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support.h"

#include <locale.h>

static void
run (const char *const *arguments)
{
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                               &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

static char *
describe_fixtures (void)
{
  static const char *const names[] = { "massif/heaptrack.massif", "dhat/dhat-heap.json",
                                       "dhat/dhat.out.odd-cmd", "callgrind/callgrind.out.instr-jumps" };
  GString *all = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GvProfile) profile = load_fixture (names[i]);
      g_autofree char *text = describe (profile);

      g_string_append (all, text);
    }
  return g_string_free (all, FALSE);
}

/* Turkish has a decimal comma and a dotless i, and here is not in UTF-8. */
static void
test_turkish (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *locale = g_build_filename (folder, "tr_TR", NULL);
  g_autofree char *expected = describe_fixtures ();
  g_autofree char *found = NULL;
  g_autofree char *size = NULL;

  run ((const char *[]){ "localedef", "--inputfile=tr_TR", "--charmap=ISO-8859-9", locale, NULL });
  g_setenv ("LOCPATH", folder, TRUE);
  g_assert_nonnull (setlocale (LC_ALL, "tr_TR"));

  size = gv_format_bytes (1536);
  found = describe_fixtures ();
  g_assert_cmpstr (size, ==, "1,50 KiB");
  g_assert_cmpstr (found, ==, expected);
  run ((const char *[]){ "rm", "-r", folder, NULL });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/locale/turkish", test_turkish);
  return g_test_run ();
}
