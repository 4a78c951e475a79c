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

/* Takes 16 bytes a step: g_str_hash takes one, and C++ names run to thousands. */
static inline guint64
gv_hash_bytes (guint64 seed, const void *data, gsize length)
{
  const char *bytes = data;
  guint64 hash = seed + length;
  guint64 words[2] = { 0, 0 };

  for (; length > sizeof words; bytes += sizeof words, length -= sizeof words)
    {
      memcpy (words, bytes, sizeof words);
      hash = gv_hash_mix (hash ^ words[0], words[1]);
    }
  words[0] = words[1] = 0;
  memcpy (words, bytes, length);
  return gv_hash_mix (hash ^ words[0], words[1]);
}
