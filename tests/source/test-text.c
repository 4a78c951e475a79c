/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fixture.h"

#include <sys/stat.h>
#include <unistd.h>

static void
assert_lines (const char *path, const char *expected)
{
  g_autoptr (GvSourceText) text = gv_source_text_read (path, NULL);
  g_autoptr (GString) joined = g_string_new (NULL);

  g_assert_nonnull (text);
  for (guint32 i = 1; i <= gv_source_text_get_n_lines (text); i++)
    {
      g_autofree char *line = gv_source_text_dup_line (text, i);

      g_string_append_printf (joined, "[%s]", line);
    }
  g_assert_cmpstr (joined->str, ==, expected);
}

static void
assert_refused (const char *path, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (gv_source_text_read (path, &error));
  g_assert_cmpstr (error->message, ==, message);
}

static void
test_line_endings (Fixture *self, gconstpointer unused)
{
  assert_lines (fixture_write (self, "a", "a\r\n\r\nb\rc\n\nd"), "[a][][b][c][][d]");
  assert_lines (fixture_write (self, "a", "a\n"), "[a]");
  assert_lines (fixture_write (self, "a", ""), "");
}

static void
test_encodings (Fixture *self, gconstpointer unused)
{
  static const char utf16[] = "\xff\xfe\xe9\0\r\0\n\0z\0";

  assert_lines (fixture_write (self, "a", "\xef\xbb\xbfé\n\xe9 \x80\n\x81"), "[é][é €][\uFFFD]");
  g_assert_true (g_file_set_contents (fixture_get_path (self, "b"), utf16, sizeof utf16 - 1, NULL));
  assert_lines (fixture_get_path (self, "b"), "[é][z]");
}

/* A text view would start a new line at U+2029, and every cost below would be beside the wrong code. */
static void
test_control_characters (Fixture *self, gconstpointer unused)
{
  assert_lines (fixture_write (self, "a", "\ta\fb\u2029c\u2028d\x1b"), "[\ta b c d ]");
}

static void
test_long_line (Fixture *self, gconstpointer unused)
{
  g_autofree char *line = g_strnfill (100000, 'x');
  g_autofree char *expected = g_strdup_printf ("[%.400s…]", line);

  assert_lines (fixture_write (self, "a", line), expected);
}

static void
test_refusals (Fixture *self, gconstpointer unused)
{
  g_assert_no_errno (mkfifo (fixture_get_path (self, "pipe"), 0600));
  assert_refused (fixture_get_path (self, "pipe"), "It is not a regular file");
  assert_refused (self->folder, "It is not a regular file");

  g_assert_no_errno (truncate (fixture_write (self, "a", "text"), 8));
  assert_refused (fixture_get_path (self, "a"), "It is not a text file");
  g_assert_no_errno (truncate (fixture_get_path (self, "a"), GV_MAX_SOURCE_BYTES + 1));
  assert_refused (fixture_get_path (self, "a"), "It is larger than 32 MiB");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add_test ("/text/line-endings", test_line_endings);
  fixture_add_test ("/text/encodings", test_encodings);
  fixture_add_test ("/text/control-characters", test_control_characters);
  fixture_add_test ("/text/long-line", test_long_line);
  fixture_add_test ("/text/refusals", test_refusals);
  return g_test_run ();
}
