/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <string.h>

/* Folds @value into @hash. */
static inline guint64
gv_hash_mix (guint64 hash, guint64 value)
{
  unsigned __int128 product =
      (unsigned __int128) (hash ^ 0x9e3779b97f4a7c15u) * (value ^ 0xd6e8feb86659fd93u);

  return (guint64) product ^ (guint64) (product >> 64);
}

/* Not forced inline: unoptimised, GCC would warn of reads in branches that a short key never takes. */
static inline guint64
gv_hash_load (const char *bytes, gsize length)
{
  guint64 word = 0;

  memcpy (&word, bytes, length);
  return word;
}

/* Takes 32 bytes a step: g_str_hash takes one, and C++ names run to thousands. The last reads overlap those
 * before them, so that all have a fixed size. */
G_ALWAYS_INLINE static inline guint64
gv_hash_bytes (guint64 seed, const void *data, gsize length)
{
  const char *p = data;
  const char *end = p + length;
  guint64 hash = gv_hash_mix (seed, length);
  guint64 other = ~hash;

  if (length < 4)
    return length > 0 ? gv_hash_mix (hash ^ (guchar) p[0], (guchar) p[length / 2] << 8 | (guchar) end[-1])
                      : hash;
  if (length <= 8)
    return gv_hash_mix (hash ^ gv_hash_load (p, 4), gv_hash_load (end - 4, 4));
  if (length <= 16)
    return gv_hash_mix (hash ^ gv_hash_load (p, 8), gv_hash_load (end - 8, 8));

  for (; end - p > 32; p += 32)
    {
      hash = gv_hash_mix (hash ^ gv_hash_load (p, 8), gv_hash_load (p + 8, 8));
      other = gv_hash_mix (other ^ gv_hash_load (p + 16, 8), gv_hash_load (p + 24, 8));
    }
  p = end - MIN (length, 32);
  return gv_hash_mix (hash ^ gv_hash_load (p, 8), gv_hash_load (p + 8, 8)) ^
         gv_hash_mix (other ^ gv_hash_load (end - 16, 8), gv_hash_load (end - 8, 8));
}

static inline guint64
gv_hash_text (const char *text)
{
  return gv_hash_bytes (0, text, strlen (text));
}
