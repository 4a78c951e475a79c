/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/input/gv-decoder.h"

#include <archive.h>
#include <glib/gi18n.h>

/* Small enough to stay in the processor's cache between being read and being parsed. */
#define CHUNK_BYTES ((gsize) 128 << 10)
#define GZIP_MAGIC "\x1f\x8b"
#define BZIP2_MAGIC "BZh"

/* Compressed data that yields more than this is decompressed on a second thread, some blocks ahead. */
#define READ_AHEAD_AFTER_BYTES ((guint64) 1 << 20)
#define N_BLOCKS_AHEAD 8

struct _GvDecoder
{
  GInputStream *stream;
  GCancellable *cancellable;
  GvInputProgressFunc progress;
  gpointer user_data;

  char *chunk;
  const char *unread;
  gsize n_unread;
  gboolean stream_ended;

  /* libarchive would drop the last 64 KiB that cut data yields, and Xdebug leaves such gzip files behind. */
  GConverter *gunzip;
  char *gunzipped;
  gboolean member_ended;

  struct archive *archive;
  guint64 n_decoded;
  gboolean has_ended;
  gboolean is_cut;
  GError *error;

  /* Once there is a worker, all of the above is its own until it hands over an empty block. */
  GThreadPool *worker;
  GAsyncQueue *filled_blocks;
  GByteArray *blocks[N_BLOCKS_AHEAD];
  GByteArray *current_block;
};

static void
count_read (GvDecoder *self, gsize length)
{
  self->unread = self->chunk;
  self->n_unread = length;
  self->stream_ended = length == 0;
  if (self->progress != NULL)
    self->progress (length, self->user_data);
}

static void
read_stream (GvDecoder *self)
{
  gssize length;

  if (self->n_unread > 0 || self->stream_ended)
    return;
  length = g_input_stream_read (self->stream, self->chunk, CHUNK_BYTES, self->cancellable, &self->error);
  count_read (self, MAX (length, 0));
}

static void
fail_damaged (GvDecoder *self)
{
  if (self->error == NULL)
    gv_fail (&self->error, GV_ERROR_MALFORMED,
             _("The compressed data is damaged. Copy or compress the profile again."));
}

static gsize
gunzip (GvDecoder *self)
{
  gsize n_written = 0;

  while (n_written == 0 && self->error == NULL)
    {
      GConverterResult result;
      gsize n_read = 0;

      /* Another member may follow. Anything else is padding, as it is to gzip. */
      read_stream (self);
      if (self->member_ended && (self->n_unread == 0 || *self->unread != GZIP_MAGIC[0]))
        break;
      if (self->member_ended)
        g_converter_reset (self->gunzip);

      result = g_converter_convert (self->gunzip, self->unread, self->n_unread, self->gunzipped, CHUNK_BYTES,
                                    G_CONVERTER_NO_FLAGS, &n_read, &n_written, NULL);
      self->member_ended = result == G_CONVERTER_FINISHED;
      self->unread += n_read;
      self->n_unread -= n_read;

      if (result == G_CONVERTER_ERROR && !self->stream_ended)
        fail_damaged (self);
      else if (result == G_CONVERTER_ERROR)
        {
          self->is_cut = TRUE;
          break;
        }
    }
  return n_written;
}

static la_ssize_t
feed_archive (struct archive *archive, void *user_data, const void **buffer)
{
  GvDecoder *self = user_data;
  gsize length;

  if (self->gunzip != NULL)
    {
      length = gunzip (self);
      *buffer = self->gunzipped;
    }
  else
    {
      read_stream (self);
      length = self->n_unread;
      self->n_unread = 0;
      *buffer = self->unread;
    }
  return self->error == NULL ? (la_ssize_t) length : -1;
}

/* libarchive has no option for zstd's limit, and no error code for it. */
static gboolean
needs_large_window (GvDecoder *self)
{
  const char *cause = archive_error_string (self->archive);

  return cause != NULL && strstr (cause, "Frame requires too much memory") != NULL;
}

static void
stop (GvDecoder *self, int status)
{
  self->has_ended = TRUE;
  if (status < ARCHIVE_WARN && self->error == NULL && needs_large_window (self))
    gv_fail (&self->error, GV_ERROR_LIMIT,
             _("The zstd data needs a window above the limit of 128 MiB. Decompress it first with “zstd -d --long=31”, or compress it with at most --long=27."));
  if (status < ARCHIVE_WARN && !self->stream_ended)
    fail_damaged (self);
  self->is_cut |= status < ARCHIVE_WARN;

  if (self->is_cut && self->n_decoded == 0 && self->error == NULL)
    gv_fail (&self->error, GV_ERROR_MALFORMED,
             _("The compressed data is cut short, and none of it could be saved. Copy or compress the profile again."));
}

GvDecoder *
gv_decoder_new (GInputStream *stream, GCancellable *cancellable, GvInputProgressFunc progress,
                gpointer user_data)
{
  GvDecoder *self = g_new0 (GvDecoder, 1);
  struct archive_entry *entry;
  gsize length = 0;
  int status;

  self->stream = stream;
  self->cancellable = cancellable;
  self->progress = progress;
  self->user_data = user_data;
  self->chunk = g_malloc (CHUNK_BYTES);

  if (!g_input_stream_read_all (stream, self->chunk, strlen (GZIP_MAGIC), &length, cancellable, &self->error))
    length = 0;
  count_read (self, length);
  if (length == strlen (GZIP_MAGIC) && memcmp (self->chunk, GZIP_MAGIC, length) == 0)
    {
      self->gunzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
      self->gunzipped = g_malloc (CHUNK_BYTES);
    }

  self->archive = archive_read_new ();
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_format_raw (self->archive);
  archive_read_support_format_empty (self->archive);

  status = archive_read_open (self->archive, self, NULL, feed_archive, NULL);
  if (status >= ARCHIVE_WARN)
    status = archive_read_next_header (self->archive, &entry);
  if (status < ARCHIVE_WARN || status == ARCHIVE_EOF)
    stop (self, status);
  return self;
}

void
gv_decoder_free (GvDecoder *self)
{
  if (self->worker != NULL)
    {
      g_thread_pool_free (self->worker, TRUE, TRUE);
      g_async_queue_unref (self->filled_blocks);
      for (guint i = 0; i < N_BLOCKS_AHEAD; i++)
        g_byte_array_unref (self->blocks[i]);
    }
  archive_read_free (self->archive);
  g_clear_object (&self->gunzip);
  g_clear_error (&self->error);
  g_free (self->gunzipped);
  g_free (self->chunk);
  g_free (self);
}

static gboolean
is_compressed (GvDecoder *self)
{
  return self->gunzip != NULL || archive_filter_code (self->archive, 0) != ARCHIVE_FILTER_NONE;
}

/* libarchive passes on bzip2 data as it is if the header is damaged. */
static gboolean
is_broken_bzip2 (GvDecoder *self, const void *bytes, gsize size)
{
  return self->n_decoded == 0 && !is_compressed (self) && size >= strlen (BZIP2_MAGIC) &&
         memcmp (bytes, BZIP2_MAGIC, strlen (BZIP2_MAGIC)) == 0;
}

static gsize
decode (GvDecoder *self, const void **bytes)
{
  size_t size = 0;

  while (size == 0 && !self->has_ended)
    {
      la_int64_t offset;
      int status = archive_read_data_block (self->archive, bytes, &size, &offset);

      if (status == ARCHIVE_OK && is_broken_bzip2 (self, *bytes, size))
        fail_damaged (self);

      /* One read of the stream can decompress to gigabytes, so the read alone would notice too late. */
      if (status < ARCHIVE_WARN || status == ARCHIVE_EOF || self->error != NULL ||
          g_cancellable_set_error_if_cancelled (self->cancellable, &self->error))
        stop (self, status);
    }
  self->n_decoded += size;
  return self->has_ended ? 0 : size;
}

static void
fill_block (gpointer data, gpointer user_data)
{
  GByteArray *block = g_byte_array_set_size (data, 0);
  GvDecoder *self = user_data;
  const void *bytes;
  gsize size;

  while (block->len < CHUNK_BYTES && (size = decode (self, &bytes)) > 0)
    g_byte_array_append (block, bytes, (guint) size);
  g_async_queue_push (self->filled_blocks, block);
}

static void
start_reading_ahead (GvDecoder *self)
{
  self->filled_blocks = g_async_queue_new ();
  self->worker = g_thread_pool_new (fill_block, self, 1, FALSE, NULL);
  for (guint i = 0; i < N_BLOCKS_AHEAD; i++)
    g_thread_pool_push (self->worker, self->blocks[i] = g_byte_array_new (), NULL);
}

gsize
gv_decoder_read (GvDecoder *self, const void **bytes)
{
  if (self->worker == NULL)
    {
      if (self->n_decoded < READ_AHEAD_AFTER_BYTES || !is_compressed (self))
        return decode (self, bytes);
      start_reading_ahead (self);
    }
  else
    g_thread_pool_push (self->worker, self->current_block, NULL);

  self->current_block = g_async_queue_pop (self->filled_blocks);
  *bytes = self->current_block->data;
  return self->current_block->len;
}

gboolean
gv_decoder_is_compressed (GvDecoder *self)
{
  return self->worker != NULL || is_compressed (self);
}

gboolean
gv_decoder_finish (GvDecoder *self, GError **error)
{
  *error = g_steal_pointer (&self->error);
  return self->is_cut;
}
