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

/* Once reading has ended: why, if it failed; and whether the compressed data broke off. */
GError *gv_decoder_steal_error (GvDecoder *self);
gboolean gv_decoder_is_cut (const GvDecoder *self);
