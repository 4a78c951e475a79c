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
void gv_index_grow (GvIndex *self, gsize key_size);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvIndex, gv_index_clear)

/* Inlined, so that hashing and comparing are compiled for the size of the key. */
G_ALWAYS_INLINE static inline guint32 *
gv_index_find_slot (const GvIndex *self, const void *key, gsize key_size)
{
  guint32 slot = (guint32) gv_hash_bytes (0, key, key_size) & self->mask;

  while (self->slots[slot] != GV_NONE &&
         memcmp ((const char *) self->keys + self->slots[slot] * key_size, key, key_size) != 0)
    slot = (slot + 1) & self->mask;
  return &self->slots[slot];
}

G_ALWAYS_INLINE static inline guint32
gv_index_intern_sized (GvIndex *self, const void *key, gsize key_size)
{
  guint32 *slot;

  if (G_UNLIKELY (self->len >= self->mask / 2))
    gv_index_grow (self, key_size);

  slot = gv_index_find_slot (self, key, key_size);
  if (*slot == GV_NONE)
    {
      memcpy ((char *) self->keys + self->len * key_size, key, key_size);
      *slot = self->len++;
    }
  return *slot;
}

/* The number of *@key. A new key gets the length that the index had before. */
#define gv_index_intern(self, key) gv_index_intern_sized (self, key, sizeof *(key))

/* The number of *@key, or GV_NONE. */
#define gv_index_lookup(self, key)                                                                           \
  ((self)->len > 0 ? *gv_index_find_slot (self, key, sizeof *(key)) : GV_NONE)

#define gv_index_key(self, Type, id) (((const Type *) (self)->keys)[id])
