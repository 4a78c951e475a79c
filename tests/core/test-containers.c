/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/gv-index.h"
#include "core/gv-record-queue.h"
#include "core/gv-strings.h"

#define N_COLUMNS 5

static void
test_index (void)
{
  g_auto (GvIndex) index = { 0 };
  guint64 absent = 1;

  g_assert_cmpuint (gv_index_lookup (&index, &absent), ==, GV_NONE);
  for (int round = 0; round < 2; round++)
    for (guint32 i = 0; i < 50000; i++)
      {
        guint64 key = (guint64) i << 32;

        g_assert_cmpuint (gv_index_intern (&index, &key), ==, i);
        g_assert_cmpuint (gv_index_lookup (&index, &key), ==, i);
        g_assert_cmpuint (gv_index_key (&index, guint64, i), ==, key);
      }
  g_assert_cmpuint (gv_index_lookup (&index, &absent), ==, GV_NONE);
}

/* Functions are matched between runs by these hashes alone. */
static void
test_every_byte_is_hashed (void)
{
  g_auto (GvIndex) hashes = { 0 };
  char bytes[100] = { 0 };

  for (gsize length = 0; length <= sizeof bytes; length++)
    for (gsize at = 0; at <= length; at++)
      {
        guint32 n_before = hashes.len;
        guint64 hash;

        memset (bytes, 0, sizeof bytes);
        if (at < length)
          bytes[at] = 1;
        hash = gv_hash_bytes (0, bytes, length);
        g_assert_cmpuint (gv_index_intern (&hashes, &hash), ==, n_before);
      }
}

static void
test_strings (void)
{
  g_autoptr (GvStrings) strings = gv_strings_new ();
  guint32 first = gv_strings_intern_text (strings, "caf\xe9");
  guint32 second = gv_strings_intern_text (strings, "caf\xe8");

  g_assert_cmpuint (gv_strings_intern_text (strings, ""), ==, 0);
  g_assert_cmpuint (gv_strings_intern (strings, "caf\xe9s", 4), ==, first);

  /* They look alike, but stay two names. */
  g_assert_cmpuint (first, !=, second);
  g_assert_cmpstr (gv_strings_get (strings, first), ==, "caf\xef\xbf\xbd");
  g_assert_cmpstr (gv_strings_get (strings, second), ==, "caf\xef\xbf\xbd");
}

/* Of any width from 0 to 64 bits. */
static guint64
make_number (GRand *random)
{
  guint64 number = (guint64) g_rand_int (random) << 32;
  int shift = g_rand_int_range (random, 0, 65);

  return shift < 64 ? (number | g_rand_int (random)) >> shift : 0;
}

static void
make_record (GRand *random, GvRecord *record)
{
  GvPosition *position = &record->position;
  gboolean has_target;

  position->kind = g_rand_int_range (random, GV_RECORD_SELF, GV_RECORD_BRANCH + 1);
  has_target = position->kind != GV_RECORD_SELF;
  position->function = g_rand_int_range (random, 0, 10) / 9;
  position->file = g_rand_int_range (random, 0, 3);
  position->address = make_number (random);
  position->line = (guint32) make_number (random);
  position->target = has_target ? (guint32) make_number (random) : 0;
  position->target_address = has_target ? make_number (random) : 0;
  position->target_line = has_target ? (guint32) make_number (random) : 0;
  record->count = has_target ? make_number (random) : 0;
  record->executed = has_target ? make_number (random) : 0;
  record->n_costs = g_rand_int_range (random, 0, N_COLUMNS + 1);
  for (guint i = 0; i < record->n_costs; i++)
    record->costs[i] = make_number (random);
}

static void
append_positions (const guint8 *start, const guint8 *end, gpointer positions)
{
  for (; start < end; start += gv_record_get_size ((const GvRecord *) start))
    gv_positions_append (positions, 0, (const GvRecord *) start, (GvCost[N_COLUMNS]){ 0 });
}

/* Enough records for several batches, so that they pass through the second thread. */
static void
test_records_survive_queue_and_packing (void)
{
  g_autoptr (GRand) written = g_rand_new_with_seed (1);
  g_autoptr (GRand) expected = g_rand_new_with_seed (1);
  GvPositions positions = { 0 };
  GvRecordQueue queue;
  guint n_left = 40000;

  gv_record_queue_init (&queue, append_positions, &positions);
  for (guint i = 0; i < n_left; i++)
    {
      make_record (written, (GvRecord *) queue.next);
      if (i == 10 || i == 10000)
        gv_record_queue_drain (&queue);
      gv_record_queue_push (&queue, gv_record_get_size ((GvRecord *) queue.next));
    }
  gv_record_queue_drain (&queue);
  gv_record_queue_clear (&queue);

  for (gsize block = 0; block < positions.blocks.len; block++)
    {
      GvPositionIter iter;

      for (gv_position_iter_init (&iter, &positions, block, N_COLUMNS); gv_position_iter_next (&iter);
           n_left--)
        {
          GvRecord record = { 0 };

          make_record (expected, &record);
          g_assert_cmpmem (&iter.record.position, sizeof (GvPosition), &record.position, sizeof (GvPosition));
          g_assert_cmpuint (iter.record.count, ==, record.count);
          g_assert_cmpuint (iter.record.executed, ==, record.executed);
          for (guint i = 0; i < N_COLUMNS; i++)
            g_assert_cmpuint (iter.record.costs[i], ==, record.costs[i]);
        }
    }
  g_assert_cmpuint (n_left, ==, 0);
  gv_positions_clear (&positions);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/containers/index", test_index);
  g_test_add_func ("/containers/hash", test_every_byte_is_hashed);
  g_test_add_func ("/containers/strings", test_strings);
  g_test_add_func ("/containers/records", test_records_survive_queue_and_packing);
  return g_test_run ();
}
