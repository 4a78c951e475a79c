/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Small steps through text that is followed by a newline or a NUL. */

#pragma once

#include "formats/input/gv-input.h"

static inline gboolean
gv_is_digit (char c)
{
  return (guchar) (c - '0') < 10;
}

/* A carriage return is a blank, which takes care of CRLF. */
static inline gboolean
gv_is_blank (char c)
{
  return c == ' ' || c == '\t' || c == '\r';
}

G_ALWAYS_INLINE static inline const char *
gv_skip_blanks (const char *p)
{
  while (gv_is_blank (*p))
    p++;
  return p;
}

typedef struct
{
  const char *end; /* NULL if there is no number, or it overflows */
  guint64 value;
} GvScanned;

GvScanned gv_scan_long_decimal (const char *p);
GvScanned gv_scan_hexadecimal (const char *p);

/* Like gv_scan_decimal, but only for up to 18 digits: those fit a signed cost too. */
G_ALWAYS_INLINE static inline const char *
gv_scan_short_decimal (const char *p, guint64 *value)
{
  const char *start = p;
  guint64 sum = (guchar) *p - (guint64) '0';
  guint64 digit;

  if (G_UNLIKELY (sum > 9))
    return NULL;
  while ((digit = (guchar) * ++p - (guint64) '0') <= 9)
    sum = sum * 10 + digit;
  *value = sum;
  return G_LIKELY (p - start <= 18) ? p : NULL;
}

/* Returns the end of the number at @p, or NULL if there is none or it overflows. */
G_ALWAYS_INLINE static inline const char *
gv_scan_decimal (const char *p, guint64 *value)
{
  const char *end = gv_scan_short_decimal (p, value);
  GvScanned scanned;

  if (G_LIKELY (end != NULL))
    return end;
  scanned = gv_scan_long_decimal (p);
  *value = scanned.value;
  return scanned.end;
}

/* Decimal, or hexadecimal after “0x”. */
G_ALWAYS_INLINE static inline const char *
gv_scan_number (const char *p, guint64 *value)
{
  GvScanned scanned;

  if (G_LIKELY (p[1] != 'x') || p[0] != '0')
    return gv_scan_decimal (p, value);
  scanned = gv_scan_hexadecimal (p + 2);
  *value = scanned.value;
  return scanned.end;
}

/* Says why there is no number at @p. */
gboolean gv_fail_number (const char *p, GError **error) __attribute__ ((cold));

static inline gsize
gv_text_get_length (GvText text)
{
  return text.end - text.start;
}

/* Steps over @prefix if @text starts with it. */
static inline gboolean
gv_text_skip (GvText *text, const char *prefix)
{
  gsize length = strlen (prefix);

  if (gv_text_get_length (*text) < length || memcmp (text->start, prefix, length) != 0)
    return FALSE;
  text->start += length;
  return TRUE;
}

static inline gboolean
gv_text_equals (GvText text, const char *word)
{
  return gv_text_skip (&text, word) && text.start == text.end;
}

static inline GvText
gv_text_trim (GvText text)
{
  while (text.start < text.end && gv_is_blank (*text.start))
    text.start++;
  while (text.start < text.end && gv_is_blank (text.end[-1]))
    text.end--;
  return text;
}

gboolean gv_text_contains (GvText text, const char *word);

/* Where the first line that starts with @prefix begins, or NULL. */
const char *gv_text_find_line (GvText text, const char *prefix);

/* As valid UTF-8. */
char *gv_text_dup (GvText text);

/* The start of @text, fit to be quoted in a message. */
char *gv_text_dup_excerpt (GvText text);
