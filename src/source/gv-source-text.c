/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "source/gv-source-text.h"

#include "core/gv-array.h"
#include "core/gv-error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINE_CHARACTERS 400
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct _GvSourceText
{
  GString *bytes;
  GvIds starts; /* of each line, and of the one that would follow the last */
};

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

/* A file that grows meanwhile, or that the kernel makes up, is read only as far as its stated size. */
static gboolean
read_regular_file (const char *path, GString *bytes, GError **error)
{
  struct stat status;
  ssize_t count;
  int fd;

  if (stat (path, &status) != 0)
    return fail_with_errno (error);
  if (!S_ISREG (status.st_mode))
    return gv_fail (error, GV_ERROR_UNAVAILABLE, _("It is not a regular file"));
  if (status.st_size > GV_MAX_SOURCE_BYTES)
    return gv_fail (error, GV_ERROR_LIMIT, _("It is larger than %d MiB"), GV_MAX_SOURCE_BYTES >> 20);
  if ((fd = open (path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)) < 0)
    return fail_with_errno (error);

  g_string_set_size (bytes, status.st_size);
  count = read (fd, bytes->str, bytes->len);
  if (count < 0)
    fail_with_errno (error);
  else
    g_string_truncate (bytes, count);
  close (fd);
  return count >= 0;
}

static gboolean
remove_byte_order_mark (GString *bytes, GError **error)
{
  if (g_str_has_prefix (bytes->str, "\xff\xfe") || g_str_has_prefix (bytes->str, "\xfe\xff"))
    {
      g_autofree char *text =
          g_convert (bytes->str, (gssize) bytes->len, "UTF-8", "UTF-16", NULL, NULL, error);

      if (text == NULL)
        return FALSE;
      g_string_assign (bytes, text);
    }
  else if (g_str_has_prefix (bytes->str, BYTE_ORDER_MARK))
    g_string_erase (bytes, 0, strlen (BYTE_ORDER_MARK));
  return TRUE;
}

/* Compilers end a line at LF, CRLF or a lone CR, and the numbers must be theirs. */
static void
find_lines (GvSourceText *self)
{
  const char *p = self->bytes->str;

  while (*p != '\0')
    {
      gv_array_push (&self->starts, p - self->bytes->str);
      p += strcspn (p, "\r\n");
      p += *p == '\r';
      p += *p == '\n';
    }
  gv_array_push (&self->starts, self->bytes->len);
}

GvSourceText *
gv_source_text_read (const char *path, GError **error)
{
  g_autoptr (GvSourceText) self = g_new0 (GvSourceText, 1);

  self->bytes = g_string_new (NULL);
  if (!read_regular_file (path, self->bytes, error) || !remove_byte_order_mark (self->bytes, error))
    return NULL;
  if (strlen (self->bytes->str) < self->bytes->len)
    {
      gv_fail (error, GV_ERROR_MALFORMED, _("It is not a text file"));
      return NULL;
    }

  find_lines (self);
  return g_steal_pointer (&self);
}

void
gv_source_text_free (GvSourceText *self)
{
  g_string_free (self->bytes, TRUE);
  gv_array_clear (&self->starts);
  g_free (self);
}

guint32
gv_source_text_get_n_lines (const GvSourceText *self)
{
  return self->starts.len - 1;
}

static const char *
get_line (const GvSourceText *self, guint32 number)
{
  return self->bytes->str + self->starts.data[number - 1];
}

/* Each line decides for itself, since files often mix encodings. Windows-1252 takes in Latin-1. */
static char *
decode (const char *bytes, gsize length)
{
  char *text = NULL;

  if (!g_utf8_validate_len (bytes, length, NULL))
    text = g_convert (bytes, (gssize) length, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
  return text != NULL ? text : g_utf8_make_valid (bytes, (gssize) length);
}

char *
gv_source_text_dup_line (const GvSourceText *self, guint32 number)
{
  const char *bytes = get_line (self, number);
  g_autofree char *text = decode (bytes, strcspn (bytes, "\r\n"));
  GString *line = g_string_new (NULL);
  const char *p = text;

  for (guint i = 0; *p != '\0' && i < MAX_LINE_CHARACTERS; i++, p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      GUnicodeType type = g_unichar_type (c);
      gboolean breaks_line = type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR;

      g_string_append_unichar (line, breaks_line || (type == G_UNICODE_CONTROL && c != '\t') ? ' ' : c);
    }
  if (*p != '\0')
    g_string_append (line, "…");
  return g_string_free (line, FALSE);
}

gboolean
gv_source_text_starts_section (const GvSourceText *self, guint32 number)
{
  char first = *get_line (self, number);

  return number == 1 ||
         (strchr ("\r\n", *get_line (self, number - 1)) != NULL && !g_ascii_isspace (first) && first != '*');
}

gboolean
gv_source_text_contains (const GvSourceText *self, const char *word)
{
  return strstr (self->bytes->str, word) != NULL;
}

gboolean
gv_source_text_equal (const GvSourceText *self, const GvSourceText *other)
{
  return g_string_equal (self->bytes, other->bytes);
}
