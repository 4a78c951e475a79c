/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How the bytes arrive must not matter. */

#include "support.h"

/* Gives a first read of one size and then reads of another, and can fail or cancel at the end of the first.
 */
#define TYPE_PIECES (pieces_get_type ())
G_DECLARE_FINAL_TYPE (Pieces, pieces, TEST, PIECES, GInputStream)

struct _Pieces
{
  GInputStream parent_instance;

  GBytes *bytes;
  gsize offset;
  gsize boundary;
  gsize later_size;
  gboolean fails;
  gboolean cancels;
};

G_DEFINE_FINAL_TYPE (Pieces, pieces, G_TYPE_INPUT_STREAM)

static gssize
pieces_read (GInputStream *stream, void *buffer, gsize count, GCancellable *cancellable, GError **error)
{
  Pieces *self = TEST_PIECES (stream);
  gsize size = self->offset < self->boundary ? self->boundary - self->offset : self->later_size;

  if (self->offset >= self->boundary && self->fails)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, "Input/output error");
      return -1;
    }
  if (self->offset >= self->boundary && self->cancels)
    g_cancellable_cancel (cancellable);

  size = MIN (MIN (size, count), g_bytes_get_size (self->bytes) - self->offset);
  memcpy (buffer, (const char *) g_bytes_get_data (self->bytes, NULL) + self->offset, size);
  self->offset += size;
  return (gssize) size;
}

static void
pieces_class_init (PiecesClass *klass)
{
  G_INPUT_STREAM_CLASS (klass)->read_fn = pieces_read;
}

static void
pieces_init (Pieces *self)
{
}

static Pieces *
pieces_new (GBytes *bytes, gsize boundary, gsize later_size)
{
  Pieces *self = g_object_new (TYPE_PIECES, NULL);

  self->bytes = bytes;
  self->boundary = boundary;
  self->later_size = later_size;
  return self;
}

static char *
describe_in_pieces (GBytes *bytes, gsize boundary, gsize later_size)
{
  g_autoptr (Pieces) stream = pieces_new (bytes, boundary, later_size);
  g_autoptr (GError) error = NULL;
  g_autoptr (GvProfile) profile = gv_load_stream (G_INPUT_STREAM (stream), "input", NULL, &error);

  g_assert_no_error (error);
  return describe (profile);
}

static GBytes *
gzip (GBytes *bytes)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 0);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (compressor));

  g_assert_true (g_output_stream_write_all (stream, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                            NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

/* Telling the format reads the first 512 bytes at once, so they are padded: else no boundary would fall in
 * them. */
static GBytes *
pad (GBytes *bytes)
{
  const char *text = g_bytes_get_data (bytes, NULL);
  GString *padded = g_string_new (text);
  g_autofree char *padding = g_strnfill (600, text[0] == '{' ? ' ' : '#');

  padding[599] = '\n';
  return g_string_free_to_bytes (g_string_insert (padded, strchr (text, '\n') + 1 - text, padding));
}

static void
test_boundaries (gconstpointer fixture)
{
  g_autoptr (GBytes) original = read_fixture (fixture);
  g_autoptr (GBytes) bytes = pad (original);
  g_autoptr (GBytes) compressed = gzip (bytes);
  g_autofree char *expected = describe_in_pieces (original, 0, G_MAXSIZE);

  for (gsize boundary = 600; boundary < g_bytes_get_size (bytes); boundary++)
    {
      g_autofree char *figures = describe_in_pieces (bytes, boundary, G_MAXSIZE);

      g_assert_cmpstr (figures, ==, expected);
    }
  for (gsize size = 1; size < 8; size++)
    {
      g_autofree char *figures = describe_in_pieces (bytes, 0, size);
      g_autofree char *gunzipped = describe_in_pieces (compressed, 0, size);

      g_assert_cmpstr (figures, ==, expected);
      g_assert_cmpstr (gunzipped, ==, expected);
    }
}

static GBytes *
make_large_profile (void)
{
  GString *text = g_string_new ("events: Ir\nfn=f\n");

  while (text->len < 3 << 20)
    g_string_append_printf (text, "%zu 1\n", text->len % 100);
  return g_string_free_to_bytes (text);
}

/* Both threads are at work by then. */
static void
test_interruptions (void)
{
  g_autoptr (GBytes) plain = make_large_profile ();
  g_autoptr (GBytes) compressed = gzip (plain);

  for (int i = 0; i < 4; i++)
    {
      Pieces *pieces = pieces_new (i < 2 ? plain : compressed, 2 << 20, 100);
      g_autoptr (GInputStream) stream = G_INPUT_STREAM (pieces);
      g_autoptr (GCancellable) cancellable = g_cancellable_new ();
      g_autoptr (GError) error = NULL;

      pieces->fails = i % 2 == 0;
      pieces->cancels = !pieces->fails;
      g_assert_null (gv_load_stream (stream, "input", cancellable, &error));
      g_assert_error (error, G_IO_ERROR, (pieces->fails ? G_IO_ERROR_FAILED : G_IO_ERROR_CANCELLED));
      g_assert_cmpuint (pieces->offset, <=, pieces->boundary + 100);
    }
}

static void
test_progress (void)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data/shop/dhat.out.before", NULL));
  int permille = 0;
  g_autoptr (GvProfile) profile = gv_load_files (&file, 1, &permille, NULL, NULL);

  g_assert_nonnull (profile);
  g_assert_cmpint (permille, ==, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/streams/boundaries/dhat", "dhat/dhat.out.two-callers", test_boundaries);
  g_test_add_data_func ("/streams/boundaries/dhat-escapes", "dhat/dhat.out.odd-cmd", test_boundaries);
  g_test_add_data_func ("/streams/boundaries/massif", "massif/vgdb-detailed.out", test_boundaries);
  g_test_add_data_func ("/streams/boundaries/callgrind", "callgrind/callgrind.out.recs1", test_boundaries);
  g_test_add_data_func ("/streams/boundaries/yappi", "callgrind/callgrind.out.yappi", test_boundaries);
  g_test_add_func ("/streams/interruptions", test_interruptions);
  g_test_add_func ("/streams/progress", test_progress);
  return g_test_run ();
}
