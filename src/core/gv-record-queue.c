#include "core/gv-record-queue.h"

#define BATCH_BYTES ((gsize) 256 << 10)
#define MAX_BATCHES 8

struct _GvRecordBatch
{
  gsize length;
  guint8 bytes[BATCH_BYTES + sizeof (GvRecord)];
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
  self->next = self->batch->bytes;
  self->end = self->next + BATCH_BYTES;
}

void
gv_record_queue_init (GvRecordQueue *self, GvRecordFunc func, gpointer user_data)
{
  *self = (GvRecordQueue){ .spare_batches = g_async_queue_new_full (g_free),
                           .func = func,
                           .user_data = user_data };
  start_batch (self);
}

static void
deliver (gpointer data, gpointer user_data)
{
  GvRecordBatch *batch = data;
  const GvRecordQueue *self = user_data;
  GvRecordFunc func = self->func;
  gpointer func_data = self->user_data;

  for (gsize at = 0; at < batch->length; at += gv_record_get_size ((const GvRecord *) (batch->bytes + at)))
    func ((const GvRecord *) (batch->bytes + at), func_data);
  g_async_queue_push (self->spare_batches, batch);
}

void
gv_record_queue_send_batch (GvRecordQueue *self)
{
  if (self->worker == NULL)
    self->worker = g_thread_pool_new (deliver, self, 1, FALSE, NULL);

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
  deliver (self->batch, self);
  start_batch (self);
}

void
gv_record_queue_clear (GvRecordQueue *self)
{
  wait_for_worker (self);
  g_free (self->batch);
  g_async_queue_unref (self->spare_batches);
}
