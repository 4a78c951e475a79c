#include "core/gv-positions.h"

/* A record is a run of variable-length integers. The first holds the kind, whether the file changes and the
 * number of costs; lines and addresses are differences from the record before. */
#define KIND_MASK 3u
#define FILE_CHANGES 4u
#define COSTS_SHIFT 3
#define MAX_INTEGER_BYTES 10
#define MAX_FIELDS 9

static inline guint8 *
put (guint8 *out, guint64 value)
{
  for (; G_UNLIKELY (value >= 0x80); value >>= 7)
    *out++ = (guint8) (value | 0x80);
  *out++ = (guint8) value;
  return out;
}

static inline guint8 *
put_difference (guint8 *out, guint64 value, guint64 base)
{
  guint64 difference = value - base;

  return put (out, (difference << 1) ^ -(difference >> 63));
}

static inline guint64
take (GvPositionIter *iter)
{
  guint64 value = 0;

  for (guint shift = 0;; shift += 7)
    {
      guint8 byte = *iter->next++;

      value |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return value;
    }
}

static inline guint64
take_difference (GvPositionIter *iter, guint64 base)
{
  guint64 value = take (iter);

  return base + ((value >> 1) ^ -(value & 1));
}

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

  gv_array_reserve (&self->bytes, (gsize) (MAX_FIELDS + GV_MAX_COLUMNS) * MAX_INTEGER_BYTES);
  file_changes = place->file != self->last.file;
  out = put (self->bytes.data + self->bytes.len,
             place->kind | (file_changes ? FILE_CHANGES : 0) | n_costs << COSTS_SHIFT);
  if (G_UNLIKELY (file_changes))
    out = put (out, place->file);
  out = put_difference (out, place->address, self->last.address);
  out = put_difference (out, place->line, self->last.line);

  if (place->kind != GV_RECORD_SELF)
    {
      out = put (out, place->target);
      out = put_difference (out, place->target_address, place->address);
      out = put_difference (out, place->target_line, place->line);
      out = put (out, record->count);
      out = put (out, record->executed);
    }
  for (guint i = 0; i < n_costs; i++)
    {
      sums[i] += record->costs[i];
      out = put (out, record->costs[i]);
    }

  self->bytes.len = out - self->bytes.data;
  self->last.file = place->file;
  self->last.address = place->address;
  self->last.line = place->line;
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

gboolean
gv_position_iter_next (GvPositionIter *iter)
{
  GvRecord *record = &iter->record;
  GvPlace *place = &record->place;
  gboolean has_target;
  guint head;

  if (iter->next == iter->end)
    return FALSE;

  head = (guint) take (iter);
  place->kind = head & KIND_MASK;
  if (head & FILE_CHANGES)
    place->file = (guint32) take (iter);
  place->address = take_difference (iter, place->address);
  place->line = (guint32) take_difference (iter, place->line);

  has_target = place->kind != GV_RECORD_SELF;
  place->target = has_target ? (guint32) take (iter) : 0;
  place->target_address = has_target ? take_difference (iter, place->address) : 0;
  place->target_line = has_target ? (guint32) take_difference (iter, place->line) : 0;
  record->count = has_target ? take (iter) : 0;
  record->executed = has_target ? take (iter) : 0;

  record->n_costs = iter->n_columns;
  for (guint i = 0; i < iter->n_columns; i++)
    record->costs[i] = i < head >> COSTS_SHIFT ? take (iter) : 0;
  return TRUE;
}
