/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/input/gv-input.h"

#include "formats/input/gv-decoder.h"

#define MAX_BYTES_TO_CHECK ((gsize) 256 << 20)

GvInput *
gv_input_new (GInputStream *stream, GCancellable *cancellable, GvInputProgressFunc progress,
              gpointer user_data)
{
  GvInput *self = g_new0 (GvInput, 1);

  self->decoder = gv_decoder_new (stream, cancellable, progress, user_data);
  self->cursor = self->end = self->lines_end = gv_array_extend_zeroed (&self->window, GV_INPUT_PADDING);
  return self;
}

void
gv_input_free (GvInput *self)
{
  gv_decoder_free (self->decoder);
  gv_array_clear (&self->window);
  g_clear_error (&self->error);
  g_free (self);
}

static void
append (GvInput *self, const void *bytes, gsize length)
{
  gsize kept = self->end - self->cursor;

  if (self->cursor != self->window.data)
    memmove (self->window.data, self->cursor, kept);
  self->window.len = kept;
  memcpy (gv_array_extend (&self->window, length), bytes, length);
  gv_array_extend_zeroed (&self->window, GV_INPUT_PADDING);

  self->cursor = self->lines_end = self->window.data;
  self->end = self->cursor + kept + length;
}

void
gv_input_fill (GvInput *self, gsize length)
{
  while (!self->at_end && self->error == NULL && (gsize) (self->end - self->cursor) < length)
    {
      const void *bytes;
      gsize size = gv_decoder_read (self->decoder, &bytes);

      if (size > 0)
        append (self, bytes, size);
      else
        {
          self->at_end = TRUE;
          self->is_cut = gv_decoder_finish (self->decoder, &self->error);
        }
    }
}

void
gv_input_check_rest (GvInput *self)
{
  for (gsize n_checked = 0; n_checked < MAX_BYTES_TO_CHECK && !self->at_end && self->error == NULL &&
                            gv_decoder_is_compressed (self->decoder);)
    {
      self->cursor = self->end;
      gv_input_fill (self, 1);
      n_checked += self->end - self->cursor;
    }
}

void
gv_input_skip_space (GvInput *self, gsize length)
{
  do
    {
      for (; g_ascii_isspace (*self->cursor); self->cursor++)
        self->line += *self->cursor == '\n';
      gv_input_fill (self, length);
    }
  while (g_ascii_isspace (*self->cursor));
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
