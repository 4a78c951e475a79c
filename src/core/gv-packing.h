/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Variable-length integers, seven bits to a byte, and the first of a packed record: its kind, whether the
 * file changes, and the number of costs. See gv-positions.h. */

#pragma once

#include <glib.h>

#define GV_PACKED_KIND_MASK 3u
#define GV_PACKED_FILE_CHANGES 4u
#define GV_PACKED_COSTS_SHIFT 3
#define GV_PACKED_MAX_INTEGER_BYTES 10

static inline guint8 *
gv_pack (guint8 *out, guint64 value)
{
  for (; G_UNLIKELY (value >= 0x80); value >>= 7)
    *out++ = (guint8) (value | 0x80);
  *out++ = (guint8) value;
  return out;
}

static inline guint8 *
gv_pack_difference (guint8 *out, guint64 value, guint64 base)
{
  guint64 difference = value - base;

  return gv_pack (out, (difference << 1) ^ -(difference >> 63));
}

static inline guint64
gv_unpack (const guint8 **next)
{
  guint64 value = 0;

  for (guint shift = 0;; shift += 7)
    {
      guint8 byte = *(*next)++;

      value |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return value;
    }
}

static inline guint64
gv_unpack_difference (const guint8 **next, guint64 base)
{
  guint64 value = gv_unpack (next);

  return base + ((value >> 1) ^ -(value & 1));
}
