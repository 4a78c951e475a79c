/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The bytes of a stream, decompressed if they are gzip, bzip2, xz or zstd data. */

#pragma once

#include "formats/input/gv-input.h"

typedef struct _GvDecoder GvDecoder;

GvDecoder *gv_decoder_new (GInputStream *stream, GCancellable *cancellable, GvInputProgressFunc progress,
                           gpointer user_data);
void gv_decoder_free (GvDecoder *self);

/* Points @bytes at the next ones, which last until the next call. Returns their number, or 0 at the end. */
gsize gv_decoder_read (GvDecoder *self, const void **bytes);

gboolean gv_decoder_is_compressed (GvDecoder *self);

/* For when reading has ended. Sets @error if it failed, and returns whether the compressed data broke off. */
gboolean gv_decoder_finish (GvDecoder *self, GError **error);
