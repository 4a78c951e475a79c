/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/gv-index.h"

void
gv_index_clear (GvIndex *self)
{
  g_free (self->keys);
  g_free (self->slots);
  *self = (GvIndex){ 0 };
}

void
gv_index_reserve (GvIndex *self, gsize n_keys, gsize key_size)
{
  gsize n_slots = 64;

  while (n_slots / 2 <= MAX (n_keys, self->len))
    n_slots *= 2;

  g_free (self->slots);
  self->slots = memset (g_new (guint32, n_slots), 0, n_slots * sizeof (guint32));
  self->mask = (guint32) (n_slots - 1);
  self->keys = g_realloc_n (self->keys, n_slots / 2, key_size);

  for (guint32 id = 0; id < self->len; id++)
    {
      guint32 hash = (guint32) gv_hash_bytes (0, (char *) self->keys + id * key_size, key_size);
      guint32 at = hash & self->mask;

      while (self->slots[at] != 0)
        at = (at + 1) & self->mask;
      self->slots[at] = (hash & ~self->mask) | (id + 1);
    }
}
