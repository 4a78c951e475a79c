/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A window that slides over the decompressed bytes of a stream. */

#pragma once

#include "core/gv-array.h"
#include "core/gv-error.h"

#include <gio/gio.h>

/* So that readers may look at a few bytes at once. */
#define GV_INPUT_PADDING 16

typedef struct
{
  const char *cursor;       /* the reader advances it */
  const char *end;          /* GV_INPUT_PADDING NULs follow */
  const char *lines_end;    /* the bytes before it are whole lines */
  guint64 line;             /* where @cursor is, counted by the reader; 0 once no line is to blame */
  gboolean at_end;          /* nothing follows @end */
  gboolean is_cut;          /* the compressed data broke off */
  gboolean is_unterminated; /* the line at @cursor is the last, and its newline was supplied by us */
  GError *error;            /* why reading stopped, if not for the end of the data */

  /*< private >*/
  struct _GvDecoder *decoder;
  GV_ARRAY (char) window;
} GvInput;

typedef void (*GvInputProgressFunc) (gsize bytes_read, gpointer user_data);

GvInput *gv_input_new (GInputStream *stream, GCancellable *cancellable, GvInputProgressFunc progress,
                       gpointer user_data);
void gv_input_free (GvInput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvInput, gv_input_free)

/* Reads until @length bytes lie at the cursor or the data ends. Pointers into the window become invalid. */
void gv_input_fill (GvInput *self, gsize length);

/* For when the content made no sense. Damaged compressed data yields garbage before its checksum fails, so
 * this reads on, and sets the error if that was the cause. */
void gv_input_check_rest (GvInput *self);

/* Moves the cursor past white space and counts its lines; then fills @length bytes. */
void gv_input_skip_space (GvInput *self, gsize length);

gboolean gv_input_fill_line (GvInput *self);

/* Whether a whole line, with its newline, lies at the cursor. */
static inline gboolean
gv_input_has_line (GvInput *self)
{
  return G_LIKELY (self->cursor < self->lines_end) || gv_input_fill_line (self);
}

/* A part of a line, without the line's end. */
typedef struct
{
  const char *start;
  const char *end;
} GvText;

/* From @start, within the line at the cursor, to the end of that line. Moves the cursor past it. */
static inline GvText
gv_input_take_rest (GvInput *self, const char *start)
{
  const char *end = memchr (start, '\n', self->lines_end - start);

  self->cursor = end + 1;
  while (end > start && end[-1] == '\r')
    end--;
  return (GvText){ start, end };
}
