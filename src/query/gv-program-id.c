/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "query/gv-program-id.h"

#define MAX_WORDS 64

/* As installed, so that an interpreter that the user has built counts as a program like any other. */
#define INTERPRETER_PATTERN                                                                                  \
  "(^|/bin/"                                                                                                 \
  ")(python|pypy|perl|ruby|node|php|lua|luajit|tclsh|guile|julia|Rscript|java|mono|sh|bash|dash|zsh)"        \
  "[0-9.]*$"

/* The folder, libtool's prefix, Cargo's hash of the build, Windows's ending, and what joins the commands of a
 * merged profile. */
#define ACCIDENTS_PATTERN "^(.*[/\\\\])?(lt-)?|(-[0-9a-f]{16})?(\\.exe)?;?$"

#define RUN_NUMBERS_PATTERN "([.-][0-9]+)*(\\.(gz|bz2|xz|zst))?$"

static char *
remove_matches (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);

  return g_regex_replace_literal (regex, text, -1, 0, "", G_REGEX_MATCH_DEFAULT, NULL);
}

/* Valgrind does not quote a space in a path. Only the disk can tell it from the start of an argument. */
static char *
dup_path (char *const *words)
{
  g_autoptr (GString) path = g_string_new (words[0]);

  for (guint i = 1; g_path_is_absolute (path->str); i++)
    {
      if (g_file_test (path->str, G_FILE_TEST_IS_REGULAR))
        return g_strdup (path->str);
      if (words[i] == NULL)
        break;
      g_string_append_printf (path, " %s", words[i]);
    }
  return g_strdup (words[0]);
}

/* NULL if the code is on the command line or comes from the input. The value of an option seldom looks like a
 * file, unless it is a search path. */
static char *
dup_script (char *const *arguments)
{
  static const char *const code_options[] = { "-c", "-e", "-E", NULL };
  static const char *const path_options[] = { "-I", "-cp", "-classpath", NULL };

  for (; arguments[0] != NULL && !g_strv_contains (code_options, arguments[0]); arguments++)
    {
      if (arguments[1] != NULL && g_str_equal (arguments[0], "-m"))
        return g_strdup (arguments[1]);
      if (arguments[1] != NULL && g_strv_contains (path_options, arguments[0]) &&
          !g_regex_match_simple ("\\.py$", arguments[1], G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT))
        arguments++;
      else if (arguments[0][0] != '-' && strpbrk (arguments[0], "./") != NULL)
        return dup_path (arguments);
    }
  return NULL;
}

char *
gv_identify_program (const char *command, GFile *file)
{
  g_autofree char *text = g_strstrip (g_utf8_make_valid (command, -1));
  g_auto (GStrv) words = g_strsplit_set (text, " \n", MAX_WORDS);
  g_autofree char *path = NULL;
  g_autofree char *script = NULL;

  if (words[0] == NULL)
    {
      path = g_file_get_parse_name (file);
      return remove_matches (RUN_NUMBERS_PATTERN, path);
    }

  path = dup_path (words);
  if (g_regex_match_simple (INTERPRETER_PATTERN, path, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT))
    script = dup_script (words + 1);
  return remove_matches (ACCIDENTS_PATTERN, script != NULL ? script : path);
}
