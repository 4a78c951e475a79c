#include "config.h"

#include "formats/gv-input.h"

#include "core/gv-array.h"

#include <archive.h>
#include <glib/gi18n.h>

/* Small enough to stay in the processor's cache between being read and being parsed. */
#define CHUNK_BYTES ((gsize) 128 << 10)

struct _GvInputPrivate
{
  GInputStream *stream;
  GCancellable *cancellable;
  GvInputProgressFunc progress;
  gpointer user_data;
  struct archive *archive;
  gboolean stream_ended;
  gboolean has_data;
  GV_ARRAY (char) window;
  char chunk[CHUNK_BYTES];
};

static la_ssize_t
read_stream (struct archive *archive, void *user_data, const void **buffer)
{
  GvInput *self = user_data;
  GvInputPrivate *priv = self->priv;
  gssize length = -1;

  if (self->error == NULL)
    length =
        g_input_stream_read (priv->stream, priv->chunk, sizeof priv->chunk, priv->cancellable, &self->error);
  if (length > 0 && priv->progress != NULL)
    priv->progress (length, priv->user_data);

  priv->stream_ended = length == 0;
  *buffer = priv->chunk;
  return length;
}

static void
stop_at_damage (GvInput *self)
{
  self->at_end = TRUE;
  if (self->error != NULL)
    return;

  if (!self->priv->stream_ended)
    gv_fail (&self->error, GV_ERROR_MALFORMED,
             _("The compressed data is damaged. Copy or compress the profile again."));
  else if (!self->priv->has_data)
    gv_fail (&self->error, GV_ERROR_MALFORMED,
             _("The compressed data is cut short, and none of it could be saved. Copy or compress the profile again."));
  else
    self->is_cut = TRUE;
}

GvInput *
gv_input_new (GInputStream *stream, GCancellable *cancellable, GvInputProgressFunc progress,
              gpointer user_data)
{
  GvInput *self = g_new0 (GvInput, 1);
  GvInputPrivate *priv = self->priv = g_new0 (GvInputPrivate, 1);
  struct archive_entry *entry;
  int status;

  priv->stream = stream;
  priv->cancellable = cancellable;
  priv->progress = progress;
  priv->user_data = user_data;
  self->cursor = self->end = self->lines_end = gv_array_extend_zeroed (&priv->window, GV_INPUT_PADDING);

  priv->archive = archive_read_new ();
  archive_read_support_filter_gzip (priv->archive);
  archive_read_support_filter_bzip2 (priv->archive);
  archive_read_support_filter_xz (priv->archive);
  archive_read_support_filter_zstd (priv->archive);
  archive_read_support_format_raw (priv->archive);
  archive_read_support_format_empty (priv->archive);

  status = archive_read_open (priv->archive, self, NULL, read_stream, NULL);
  if (status >= ARCHIVE_WARN)
    status = archive_read_next_header (priv->archive, &entry);
  if (status < ARCHIVE_WARN)
    stop_at_damage (self);
  self->at_end |= status == ARCHIVE_EOF;
  return self;
}

void
gv_input_free (GvInput *self)
{
  archive_read_free (self->priv->archive);
  gv_array_clear (&self->priv->window);
  g_clear_error (&self->error);
  g_free (self->priv);
  g_free (self);
}

static void
append (GvInput *self, const void *bytes, gsize length)
{
  GvInputPrivate *priv = self->priv;
  gsize kept = self->end - self->cursor;

  if (self->cursor != priv->window.data)
    memmove (priv->window.data, self->cursor, kept);
  priv->window.len = kept;
  memcpy (gv_array_extend (&priv->window, length), bytes, length);
  gv_array_extend_zeroed (&priv->window, GV_INPUT_PADDING);

  self->cursor = self->lines_end = priv->window.data;
  self->end = self->cursor + kept + length;
}

void
gv_input_fill (GvInput *self, gsize length)
{
  while (!self->at_end && (gsize) (self->end - self->cursor) < length)
    {
      const void *bytes;
      size_t size;
      la_int64_t offset;
      int status = archive_read_data_block (self->priv->archive, &bytes, &size, &offset);

      /* One read of the stream can decompress to gigabytes, so the read alone would notice too late. */
      if (status < ARCHIVE_WARN || self->error != NULL ||
          g_cancellable_set_error_if_cancelled (self->priv->cancellable, &self->error))
        stop_at_damage (self);
      else if (status == ARCHIVE_EOF)
        self->at_end = TRUE;
      else if (size > 0)
        {
          append (self, bytes, size);
          self->priv->has_data = TRUE;
        }
    }
}

gboolean
gv_input_fill_line (GvInput *self)
{
  gsize searched = 0;

  while (self->error == NULL)
    {
      gsize length = self->end - self->cursor;
      const char *first = memchr (self->cursor + searched, '\n', length - searched);

      if ((first != NULL ? (gsize) (first - self->cursor) : length) > GV_MAX_LINE_BYTES)
        return gv_fail_too_long (&self->error);

      if (first != NULL)
        {
          self->lines_end =
              (const char *) memrchr (first, '\n', MIN ((gsize) (self->end - first), GV_MAX_LINE_BYTES)) + 1;
          return TRUE;
        }

      searched = length;
      if (!self->at_end)
        gv_input_fill (self, length + 1);
      else if (length == 0)
        break;
      else
        {
          append (self, "\n", 1);
          self->is_unterminated = TRUE;
        }
    }
  return FALSE;
}
