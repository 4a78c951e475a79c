/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Four lines in five of a Callgrind file are self costs in the function and file of the line before:
 *
 *   +1 4
 *   +2 9      one run of three records, which ends two lines further on and has the sum 15
 *   -1 2
 *
 * Such a run is packed while it is read, just as gv-positions.h keeps it, so storing it is one copy and one
 * sum. */

#pragma once

#include "core/gv-packing.h"
#include "core/gv-positions.h"

#define GV_SELF_RUN_MAX_RECORDS 128
#define GV_SELF_RUN_MAX_COST G_MAXUINT32

/* A record's first integer is written last, so it must take one byte. */
#define GV_SELF_RUN_MAX_COSTS (0x7fu >> GV_PACKED_COSTS_SHIFT)

/* Each record has a first integer, an address, a line and its costs. */
#define GV_SELF_RUN_MAX_BYTES                                                                                \
  (sizeof (GvSelfRun) + GV_SELF_RUN_MAX_COSTS * sizeof (GvCost) +                                            \
   (gsize) GV_SELF_RUN_MAX_RECORDS * (3 + GV_SELF_RUN_MAX_COSTS) * GV_PACKED_MAX_INTEGER_BYTES)

struct _GvSelfRun
{
  GvPosition start;    /* of the record before; its kind is GV_RECORD_SELF_RUN */
  guint64 end_address; /* of its last record */
  guint32 end_line;
  guint32 length; /* in bytes, of the packed records */
  guint16 n_records;
  guint16 n_costs;
  GvCost sums[]; /* n_costs of them; the packed records follow */
};

static inline guint8 *
gv_self_run_get_bytes (const GvSelfRun *self)
{
  return (guint8 *) (self->sums + self->n_costs);
}

static inline gsize
gv_self_run_get_size (const GvSelfRun *self)
{
  return sizeof *self +
         (self->n_costs + (self->length + sizeof (GvCost) - 1) / sizeof (GvCost)) * sizeof (GvCost);
}

/* Fills a run. As a local variable it stays in registers. */
typedef struct
{
  guint8 *end;  /* of the finished records */
  guint8 *next; /* in the record that was begun */
  guint64 address;
  guint64 line;
  GvCost *sums;
  guint n_records;
} GvSelfPacker;

/* The run's start and number of costs must be set. */
static inline GvSelfPacker
gv_self_packer_start (GvSelfRun *run)
{
  guint8 *bytes = gv_self_run_get_bytes (run);

  /* A fixed size is quicker, and the rest is written over. */
  memset (run->sums, 0, GV_SELF_RUN_MAX_COSTS * sizeof (GvCost));
  return (GvSelfPacker){ bytes, bytes, run->start.address, run->start.line, run->sums };
}

static inline void
gv_self_packer_begin_record (GvSelfPacker *self, guint64 address, guint64 line)
{
  self->next =
      gv_pack_difference (gv_pack_difference (self->end + 1, address, self->address), line, self->line);
}

static inline void
gv_self_packer_add_cost (GvSelfPacker *self, gsize column, GvCost cost)
{
  self->sums[column] += cost;
  self->next = gv_pack (self->next, cost);
}

static inline void
gv_self_packer_finish_record (GvSelfPacker *self, guint64 address, guint64 line, gsize n_costs)
{
  *self->end = (guint8) (n_costs << GV_PACKED_COSTS_SHIFT);
  self->end = self->next;
  self->address = address;
  self->line = line;
  self->n_records++;
}

/* Drops a record that is not finished. */
static inline void
gv_self_packer_stop (GvSelfPacker *self, GvSelfRun *run)
{
  if (self->next != self->end)
    {
      const guint8 *unfinished = self->end + 1;

      gv_unpack (&unfinished); /* the address */
      gv_unpack (&unfinished); /* the line */
      for (GvCost *sum = self->sums; unfinished < self->next; sum++)
        *sum -= gv_unpack (&unfinished);
    }

  run->end_address = self->address;
  run->end_line = (guint32) self->line;
  run->length = (guint32) (self->end - gv_self_run_get_bytes (run));
  run->n_records = (guint16) self->n_records;
}
