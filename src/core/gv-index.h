/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Numbers distinct keys of one size 0, 1, 2… in the order in which they are first seen. */

#pragma once

#include "core/gv-array.h"
#include "core/gv-hash.h"

/* Starts zeroed. Keys are compared as bytes, so their type must have no padding. */
typedef struct
{
  gpointer keys;
  guint32 len;
  guint32 mask;
  guint32 *slots;
} GvIndex;

void gv_index_clear (GvIndex *self);

/* Makes room for @n_keys in all. */
void gv_index_reserve (GvIndex *self, gsize n_keys, gsize key_size);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvIndex, gv_index_clear)

/* A slot is 0 if free. Otherwise the bits under the mask hold the number plus 1, and the others hold those of
 * the hash, which spares most comparisons with a key that is not in the cache.
 *
 * Inlined, so that hashing and comparing are compiled for the size of the key. */
G_ALWAYS_INLINE static inline guint32 *
gv_index_find_slot (const GvIndex *self, const void *key, gsize key_size, guint32 hash)
{
  for (guint32 at = hash & self->mask;; at = (at + 1) & self->mask)
    {
      guint32 slot = self->slots[at];

      if (slot == 0 ||
          ((slot ^ hash) <= self->mask &&
           memcmp ((const char *) self->keys + ((slot & self->mask) - 1) * key_size, key, key_size) == 0))
        return &self->slots[at];
    }
}

G_ALWAYS_INLINE static inline guint32
gv_index_lookup_sized (const GvIndex *self, const void *key, gsize key_size)
{
  if (self->len == 0)
    return GV_NONE;
  return (*gv_index_find_slot (self, key, key_size, (guint32) gv_hash_bytes (0, key, key_size)) &
          self->mask) -
         1;
}

G_ALWAYS_INLINE static inline guint32
gv_index_intern_sized (GvIndex *self, const void *key, gsize key_size)
{
  guint32 hash = (guint32) gv_hash_bytes (0, key, key_size);
  guint32 *slot;

  if (G_UNLIKELY (self->len >= self->mask / 2))
    gv_index_reserve (self, (gsize) self->len + 1, key_size);

  slot = gv_index_find_slot (self, key, key_size, hash);
  if (*slot == 0)
    {
      memcpy ((char *) self->keys + self->len * key_size, key, key_size);
      *slot = (hash & ~self->mask) | ++self->len;
    }
  return (*slot & self->mask) - 1;
}

/* The number of *@key. A new key gets the length that the index had before. */
#define gv_index_intern(self, key) gv_index_intern_sized (self, key, sizeof *(key))

/* The number of *@key, or GV_NONE. */
#define gv_index_lookup(self, key) gv_index_lookup_sized (self, key, sizeof *(key))

#define gv_index_key(self, Type, id) (((const Type *) (self)->keys)[id])
