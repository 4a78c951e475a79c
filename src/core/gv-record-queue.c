/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/gv-record-queue.h"

#define BATCH_BYTES ((gsize) 512 << 10)
#define MAX_BATCHES 8

struct _GvRecordBatch
{
  gsize start; /* the records before it have been delivered */
  gsize length;
  guint8 bytes[BATCH_BYTES + MAX (sizeof (GvRecord), GV_SELF_RUN_MAX_BYTES)];
};

static void
start_batch (GvRecordQueue *self)
{
  self->batch = self->n_batches < MAX_BATCHES ? g_async_queue_try_pop (self->spare_batches)
                                              : g_async_queue_pop (self->spare_batches);
  if (self->batch == NULL)
    {
      self->batch = g_new (GvRecordBatch, 1);
      self->n_batches++;
    }
  self->batch->start = 0;
  self->next = self->batch->bytes;
  self->end = self->next + BATCH_BYTES;
}

void
gv_record_queue_init (GvRecordQueue *self, GvRecordsFunc func, gpointer user_data)
{
  *self = (GvRecordQueue){ .spare_batches = g_async_queue_new_full (g_free),
                           .func = func,
                           .user_data = user_data };
  start_batch (self);
}

static void
deliver (const GvRecordQueue *self, const GvRecordBatch *batch)
{
  self->func (batch->bytes + batch->start, batch->bytes + batch->length, self->user_data);
}

static void
deliver_and_return (gpointer batch, gpointer user_data)
{
  const GvRecordQueue *self = user_data;

  deliver (self, batch);
  g_async_queue_push (self->spare_batches, batch);
}

void
gv_record_queue_send_batch (GvRecordQueue *self)
{
  if (self->worker == NULL)
    self->worker = g_thread_pool_new (deliver_and_return, self, 1, FALSE, NULL);

  self->batch->length = self->next - self->batch->bytes;
  g_thread_pool_push (self->worker, self->batch, NULL);
  start_batch (self);
}

static void
wait_for_worker (GvRecordQueue *self)
{
  if (self->worker != NULL)
    g_thread_pool_free (g_steal_pointer (&self->worker), FALSE, TRUE);
}

void
gv_record_queue_drain (GvRecordQueue *self)
{
  wait_for_worker (self);
  self->batch->length = self->next - self->batch->bytes;
  deliver (self, self->batch);
  self->batch->start = self->batch->length;
}

void
gv_record_queue_clear (GvRecordQueue *self)
{
  wait_for_worker (self);
  g_free (self->batch);
  g_async_queue_unref (self->spare_batches);
}
