/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Hands records in order to a second thread, so that reading and storing them overlap. */

#pragma once

#include "core/gv-self-run.h"

/* The records lie one after another, each with only its first n_costs costs. Runs lie among them. */
typedef void (*GvRecordsFunc) (const guint8 *start, const guint8 *end, gpointer user_data);

typedef struct _GvRecordBatch GvRecordBatch;

typedef struct
{
  guint8 *next; /* the record or run to fill in; it keeps its contents until it is pushed */
  guint8 *end;
  GvRecordBatch *batch;
  GAsyncQueue *spare_batches;
  guint n_batches;
  GThreadPool *worker; /* NULL until a batch is full, so a small profile needs no thread */
  GvRecordsFunc func;
  gpointer user_data;
} GvRecordQueue;

void gv_record_queue_init (GvRecordQueue *self, GvRecordsFunc func, gpointer user_data);
void gv_record_queue_clear (GvRecordQueue *self);
void gv_record_queue_send_batch (GvRecordQueue *self);

/* Returns once the function has seen every record that was pushed. Until then, what it uses is its own. */
void gv_record_queue_drain (GvRecordQueue *self);

static inline gsize
gv_record_get_size (const GvRecord *record)
{
  return offsetof (GvRecord, costs) + record->n_costs * sizeof (GvCost);
}

static inline void
gv_record_queue_push (GvRecordQueue *self, gsize size)
{
  self->next += size;
  if (G_UNLIKELY (self->next >= self->end))
    gv_record_queue_send_batch (self);
}
