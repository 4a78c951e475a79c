/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/input/gv-scan.h"

#include "core/names/gv-name.h"

#include <glib/gi18n.h>

#define EXCERPT_BYTES 40

GvScanned
gv_scan_long_decimal (const char *p)
{
  const char *start = p;
  guint64 value = 0;

  for (; gv_is_digit (*p); p++)
    if (!g_uint64_checked_mul (&value, value, 10) || !g_uint64_checked_add (&value, value, *p - '0'))
      return (GvScanned){ NULL, 0 };
  return (GvScanned){ p > start ? p : NULL, value };
}

GvScanned
gv_scan_hexadecimal (const char *p)
{
  const char *start = p;
  guint64 value = 0;

  /* The low bits of a digit are its value; those of a letter, which has bit 6 set, lack 9. */
  for (; g_ascii_isxdigit (*p); p++)
    {
      if (value >> 60 != 0)
        return (GvScanned){ NULL, 0 };
      value = value << 4 | (guint) ((*p & 0xf) + 9 * (*p >> 6));
    }
  return (GvScanned){ p > start ? p : NULL, value };
}

gboolean
gv_fail_number (const char *p, GError **error)
{
  g_autofree char *found = NULL;
  GvText word;

  p = gv_skip_blanks (p);
  if (strspn (p, "0123456789abcdefABCDEFx") > 18 && gv_is_digit (*p))
    return gv_fail_overflow (error);

  word = (GvText){ p, p + strcspn (p, " \t\r\n,") };
  if (word.start == word.end)
    return gv_fail (error, GV_ERROR_MALFORMED, _("A number is missing."));

  found = gv_text_dup_excerpt (word);
  return gv_fail (error, GV_ERROR_MALFORMED, _("Expected a whole number, but found “%s”."), found);
}

gboolean
gv_text_contains (GvText text, const char *word)
{
  return memmem (text.start, gv_text_get_length (text), word, strlen (word)) != NULL;
}

const char *
gv_text_find_line (GvText text, const char *prefix)
{
  g_autofree char *needle = g_strconcat ("\n", prefix, NULL);
  const char *start = text.start;
  const char *found;

  if (gv_text_skip (&text, prefix))
    return start;
  found = memmem (start, gv_text_get_length (text), needle, strlen (needle));
  return found != NULL ? found + 1 : NULL;
}

char *
gv_text_dup (GvText text)
{
  return g_utf8_make_valid (text.start, (gssize) gv_text_get_length (text));
}

char *
gv_text_dup_excerpt (GvText text)
{
  g_autofree char *start =
      g_utf8_make_valid (text.start, (gssize) MIN (gv_text_get_length (text), EXCERPT_BYTES));
  g_autofree char *printable = gv_text_make_printable (start);

  return g_strconcat (printable, gv_text_get_length (text) > EXCERPT_BYTES ? "…" : "", NULL);
}
