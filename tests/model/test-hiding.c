/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "model/gv-hiding.h"
#include "query/gv-program-id.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <glib/gstdio.h>

static void
assert_program (const char *command, const char *path, const char *expected)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *program = gv_identify_program (command, file);

  g_assert_cmpstr (program, ==, expected);
}

static void
test_programs (void)
{
  const char *const cases[][2] = {
    { " ./shop", "shop" },
    { "/ci/build-2/shop --orders data/big.txt", "shop" },
    { "./shop; ./shop", "shop" },
    { "shop\nline two", "shop" },
    { ".libs/lt-shop", "shop" },
    { "target\\release\\shop.exe -i a\\b.txt", "shop" },
    { "target/release/deps/bench-16caf08bffb047d9 --bench", "bench" },
    { "./shop-2", "shop-2" },
    { "./tool.py -v", "tool.py" },
    { "python3 -u -W ignore src/tool.py data.txt", "tool.py" },
    { "/ci/venv/bin/python3.11 -I tool.py", "tool.py" },
    { "python3 -m pytest tests/a.py", "pytest" },
    { "python3 -c print(1.5)", "python3" },
    { "perl -I ./lib tool.pl", "tool.pl" },
    { "java -cp lib/a.jar -jar app.jar", "app.jar" },
    { "lua5.4 game.lua", "game.lua" },
    { "src/lua game.lua", "lua" },
    { "shuffle a.txt", "shuffle" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_program (cases[i][0], "/ci/profile", cases[i][1]);

  assert_program ("", "/ci/a/callgrind.out.12.3-01.gz", "/ci/a/callgrind.out");
  assert_program (" ", "/ci/b/callgrind.out.99", "/ci/b/callgrind.out");
}

static void
test_space_in_path (void)
{
  g_autofree char *path = NULL;
  g_autofree char *command = NULL;
  g_autofree char *name = NULL;

  g_assert_true (g_close (g_file_open_tmp ("my shop XXXXXX", &path, NULL), NULL));
  command = g_strconcat (path, " data/big.txt", NULL);
  name = g_path_get_basename (path);
  assert_program (command, "/ci/profile", name);
  g_assert_no_errno (g_remove (path));
}

/* @expected is “HIDDEN/SHOWN”. */
static void
assert_rules (GSettings *settings, const char *program, const char *expected)
{
  g_autoptr (GVariant) rules = gv_rules_read (settings);
  GvFilter filter = { 0 };
  g_autofree char *hidden = NULL;
  g_autofree char *shown = NULL;
  g_autofree char *both = NULL;

  gv_rules_fill_filter (rules, program, &filter);
  hidden = g_strjoinv (" ", filter.hidden);
  shown = g_strjoinv (" ", filter.shown);
  both = g_strconcat (hidden, "/", shown, NULL);
  g_assert_cmpstr (both, ==, expected);
  g_strfreev (filter.hidden);
  g_strfreev (filter.shown);
}

static GSettings *
new_settings (void)
{
  g_autoptr (GSettingsBackend) backend = g_memory_settings_backend_new ();

  return g_settings_new_with_backend (GV_APP_ID, backend);
}

static void
test_reach (void)
{
  g_autoptr (GSettings) settings = new_settings ();
  g_autoptr (GvHiding) hiding = gv_hiding_new (settings);

  gv_hiding_hide (hiding, "shop", GV_THIS_PROGRAM, "a");
  gv_hiding_show (hiding, "shop", GV_THIS_PROGRAM, "b");
  gv_hiding_hide (hiding, "game", GV_ALL_PROGRAMS, "c");
  gv_hiding_show (hiding, "game", GV_ALL_PROGRAMS, "d");
  assert_rules (settings, "shop", "c a/d b");
  assert_rules (settings, "game", "c/d");

  gv_hiding_show (hiding, "shop", GV_THIS_PROGRAM, "c");
  gv_hiding_hide (hiding, "shop", GV_THIS_PROGRAM, "d");
  assert_rules (settings, "shop", "a d/b c");
  assert_rules (settings, "game", "c/d");

  gv_hiding_forget (hiding, "shop", "c");
  gv_hiding_show (hiding, "shop", GV_THIS_PROGRAM, "a");
  gv_hiding_hide (hiding, "shop", GV_ALL_PROGRAMS, "b");
  gv_hiding_forget (hiding, "game", "d");
  assert_rules (settings, "shop", "c b d/");
  assert_rules (settings, "game", "c b/");
}

static void
test_anything_can_be_undone (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GSettings) settings = new_settings ();
  g_autoptr (GvHiding) hiding = gv_hiding_new (settings);

  g_settings_set_strv (settings, "hidden-code", (const char *[]){ "a", NULL });
  g_settings_set_strv (settings, "shown-code", (const char *[]){ "b", NULL });
  for (int round = 0; round < 30; round++)
    {
      for (int step = 0; step < round; step++)
        {
          const char *program = g_rand_boolean (random) ? "shop" : "game";
          const char rule[] = { "abc"[g_rand_int_range (random, 0, 3)], '\0' };
          int action = g_rand_int_range (random, 0, 5);

          if (action == 4)
            gv_hiding_forget (hiding, program, rule);
          else
            (action < 2 ? gv_hiding_hide : gv_hiding_show) (hiding, program, action % 2, rule);
        }
      while (gv_hiding_can_undo (hiding))
        gv_hiding_undo (hiding);
      assert_rules (settings, "shop", "a/b");
      assert_rules (settings, "game", "a/b");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hiding/programs", test_programs);
  g_test_add_func ("/hiding/space-in-path", test_space_in_path);
  g_test_add_func ("/hiding/reach", test_reach);
  g_test_add_func ("/hiding/undo", test_anything_can_be_undone);
  return g_test_run ();
}
