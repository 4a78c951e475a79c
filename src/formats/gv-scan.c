#include "config.h"

#include "formats/gv-scan.h"

#include "core/gv-name.h"

#include <glib/gi18n.h>

#define EXCERPT_BYTES 40

gboolean
gv_scan_long_decimal (const char *start, const char *end, guint64 *value)
{
  *value = 0;
  for (const char *p = start; p < end; p++)
    if (!g_uint64_checked_mul (value, *value, 10) ||
        !g_uint64_checked_add (value, *value, (guint) (*p - '0')))
      return FALSE;
  return end > start;
}

const char *
gv_scan_hex (const char *p, guint64 *value)
{
  const char *start = p;

  for (*value = 0; g_ascii_isxdigit (*p); p++)
    {
      if (*value >> 60 != 0)
        return NULL;
      *value = *value << 4 | (guint) (gv_is_digit (*p) ? *p - '0' : (*p | 0x20) - 'a' + 10);
    }
  return p > start ? p : NULL;
}

gboolean
gv_fail_number (const char *p, GError **error)
{
  g_autofree char *found = NULL;
  GvText word;

  while (p[0] != '\0' && strchr (" \t\r", p[0]) != NULL)
    p++;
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
