/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/gv-positions.h"

#include "core/gv-self-run.h"

#define MAX_FIELDS 9

static G_GNUC_NO_INLINE void
begin_block (GvPositions *self, guint32 part, guint32 function)
{
  gv_array_push (&self->blocks, (GvPositionBlock){ self->bytes.len, function, part });
  self->last = (GvPlace){ .function = function };
}

void
gv_positions_append (GvPositions *self, guint32 part, const GvRecord *restrict record, GvCost *restrict sums)
{
  const GvPlace *place = &record->place;
  guint n_costs = record->n_costs;
  gboolean file_changes;
  guint8 *out;

  if (G_UNLIKELY (self->blocks.len == 0 || self->last.function != place->function ||
                  gv_array_last (&self->blocks).part != part))
    begin_block (self, part, place->function);

  gv_array_reserve (&self->bytes, (gsize) (MAX_FIELDS + GV_MAX_COLUMNS) * GV_PACKED_MAX_INTEGER_BYTES);
  file_changes = place->file != self->last.file;
  out =
      gv_pack (self->bytes.data + self->bytes.len,
               place->kind | (file_changes ? GV_PACKED_FILE_CHANGES : 0) | n_costs << GV_PACKED_COSTS_SHIFT);
  if (G_UNLIKELY (file_changes))
    out = gv_pack (out, place->file);
  out = gv_pack_difference (out, place->address, self->last.address);
  out = gv_pack_difference (out, place->line, self->last.line);

  if (place->kind != GV_RECORD_SELF)
    {
      out = gv_pack (out, place->target);
      out = gv_pack_difference (out, place->target_address, place->address);
      out = gv_pack_difference (out, place->target_line, place->line);
      out = gv_pack (out, record->count);
      out = gv_pack (out, record->executed);
    }
  for (guint i = 0; i < n_costs; i++)
    {
      sums[i] += record->costs[i];
      out = gv_pack (out, record->costs[i]);
    }

  self->bytes.len = out - self->bytes.data;
  self->last.file = place->file;
  self->last.address = place->address;
  self->last.line = place->line;
}

gboolean
gv_positions_append_run (GvPositions *self, const GvSelfRun *run)
{
  if (run->place.address != self->last.address || run->place.line != self->last.line)
    return FALSE;

  memcpy (gv_array_extend (&self->bytes, run->length), gv_self_run_get_bytes (run), run->length);
  self->last.address = run->place.target_address;
  self->last.line = run->place.target_line;
  return TRUE;
}

void
gv_positions_clear (GvPositions *self)
{
  gv_array_clear (&self->bytes);
  gv_array_clear (&self->blocks);
}

void
gv_position_iter_init (GvPositionIter *iter, const GvPositions *positions, gsize block, guint n_columns)
{
  const GvPositionBlock *blocks = positions->blocks.data;
  gsize end = block + 1 < positions->blocks.len ? blocks[block + 1].start : positions->bytes.len;

  iter->next = positions->bytes.data + blocks[block].start;
  iter->end = positions->bytes.data + end;
  iter->n_columns = n_columns;
  iter->record.place = (GvPlace){ .function = blocks[block].function };
}

void
gv_position_iter_init_run (GvPositionIter *iter, const GvSelfRun *run)
{
  iter->next = gv_self_run_get_bytes (run);
  iter->end = iter->next + run->length;
  iter->n_columns = run->n_costs;
  iter->record.place = run->place;
}

gboolean
gv_position_iter_next (GvPositionIter *iter)
{
  GvRecord *record = &iter->record;
  GvPlace *place = &record->place;
  gboolean has_target;
  guint head;

  if (iter->next == iter->end)
    return FALSE;

  head = (guint) gv_unpack (&iter->next);
  place->kind = head & GV_PACKED_KIND_MASK;
  if (head & GV_PACKED_FILE_CHANGES)
    place->file = (guint32) gv_unpack (&iter->next);
  place->address = gv_unpack_difference (&iter->next, place->address);
  place->line = (guint32) gv_unpack_difference (&iter->next, place->line);

  has_target = place->kind != GV_RECORD_SELF;
  place->target = has_target ? (guint32) gv_unpack (&iter->next) : 0;
  place->target_address = has_target ? gv_unpack_difference (&iter->next, place->address) : 0;
  place->target_line = has_target ? (guint32) gv_unpack_difference (&iter->next, place->line) : 0;
  record->count = has_target ? gv_unpack (&iter->next) : 0;
  record->executed = has_target ? gv_unpack (&iter->next) : 0;

  record->n_costs = iter->n_columns;
  for (guint i = 0; i < iter->n_columns; i++)
    record->costs[i] = i < head >> GV_PACKED_COSTS_SHIFT ? gv_unpack (&iter->next) : 0;
  return TRUE;
}
