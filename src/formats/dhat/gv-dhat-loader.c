/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/dhat/gv-dhat-private.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#define NEWEST_VERSION 2
#define VERSION_1_SHORT_LIVED 500

struct _GvDhatLoader
{
  GvLoader parent_instance;
};

G_DEFINE_FINAL_TYPE (GvDhatLoader, gv_dhat_loader, GV_TYPE_LOADER)

static JsonNode *
get_value (JsonObject *header, const char *key)
{
  JsonNode *node = json_object_get_member (header, key);

  return node != NULL && JSON_NODE_HOLDS_VALUE (node) ? node : NULL;
}

static const char *
get_string (JsonObject *header, const char *key, const char *fallback)
{
  JsonNode *node = get_value (header, key);

  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING ? json_node_get_string (node)
                                                                          : fallback;
}

static double
get_number (JsonObject *header, const char *key, double fallback)
{
  JsonNode *node = get_value (header, key);

  return node != NULL && json_node_get_value_type (node) == G_TYPE_INT64
             ? (double) (guint64) json_node_get_int (node)
             : fallback;
}

static gboolean
get_flag (JsonObject *header, const char *key)
{
  JsonNode *node = get_value (header, key);

  return node != NULL && json_node_get_boolean (node);
}

static JsonObject *
parse_header (JsonParser *parser, const GvDhatScan *scan, guint64 *line, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (scan->json->str, (gssize) scan->json->len);
  g_autoptr (GError) failure = NULL;
  const char *colon;

  if (json_parser_load_from_data (parser, valid, -1, &failure))
    return json_node_get_object (json_parser_get_root (parser));

  /* The line is to be had only from the message: “<data>:LINE:COLUMN: …”. */
  colon = strchr (failure->message, ':');
  *line = colon != NULL ? g_ascii_strtoull (colon + 1, NULL, 10) : 0;
  *line = *line - 1 < scan->lines.len ? scan->lines.data[*line - 1] : 0;
  gv_fail (error, GV_ERROR_MALFORMED, _("The JSON is not valid."));
  return NULL;
}

static gboolean
check_version (JsonObject *header, const GvDhatScan *scan, GError **error)
{
  double version = get_number (header, "dhatFileVersion", 0);

  if (version > NEWEST_VERSION)
    return gv_fail (error, GV_ERROR_NOT_A_PROFILE,
                    _("This is DHAT file version %.0f, and only versions 1 and 2 are known. Update Grindview, or record with an older Valgrind."),
                       version);
  if (version < 1 && !scan->is_cut)
    return gv_fail (error, GV_ERROR_NOT_A_PROFILE,
                    _("This is JSON, but not a DHAT profile: it has no “dhatFileVersion” number."));
  return TRUE;
}

static void
read_clock (GvClock *clock, JsonObject *header)
{
  static const struct
  {
    const char *name;
    double nanoseconds;
  } units[] = { { "ns", 1 }, { "µs", 1e3 }, { "us", 1e3 }, { "ms", 1e6 }, { "s", 1e9 } };
  const char *name = get_string (header, "tu", "instrs");

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (name, units[i].name))
      clock->unit = (GvUnit){ GV_UNIT_NANOSECONDS, units[i].nanoseconds };

  clock->title = g_strdup (clock->unit.kind == GV_UNIT_NANOSECONDS ? _("Time") : _("Instructions"));
  clock->end = get_number (header, "te", get_number (header, "ei", 0));
  clock->peak = get_number (header, "tg", get_number (header, "mi", -1));
  clock->short_lived = get_number (header, "tuth", VERSION_1_SHORT_LIVED);
}

static GvDhatMode
read_mode (GvProfile *profile, JsonObject *header)
{
  gboolean is_version_1 = get_number (header, "dhatFileVersion", 0) == 1;
  gboolean is_ad_hoc = g_str_has_suffix (get_string (header, "mode", ""), "ad-hoc");
  GvDhatMode mode = {
    .has_lifetimes = is_version_1 || get_flag (header, "bklt"),
    .has_accesses = is_version_1 || get_flag (header, "bkacc"),
    .verb = get_string (header, "verb", "Allocated"),
    .bytes_word = get_string (header, "bsu", is_ad_hoc ? "units" : "bytes"),
    .blocks_word = get_string (header, "bksu", is_ad_hoc ? "events" : "blocks"),
  };
  gboolean copies = g_str_equal (mode.verb, "Copied");

  profile->mode = g_strdup (g_str_equal (mode.bytes_word, "bytes") ? mode.verb : mode.bytes_word);

  /* dhat-rs says “Allocated” in every mode. */
  profile->records_allocations = !is_ad_hoc && g_str_equal (mode.verb, "Allocated");
  if (profile->records_allocations)
    {
      profile->kind = g_strdup (_("DHAT heap profile"));
      mode.verb = _("Allocated");
    }
  else if (copies)
    {
      profile->kind = g_strdup (_("DHAT copy profile"));
      mode.verb = _("Copied");
    }
  else
    profile->kind = g_strdup (_("DHAT ad hoc profile"));

  if (g_str_equal (mode.bytes_word, "bytes"))
    mode.bytes_word = NULL;
  if (g_str_equal (mode.blocks_word, "blocks"))
    mode.blocks_word = copies ? _("Copies") : NULL;
  return mode;
}

/* A column that the header promises must not silently read as 0. */
static gboolean
check_columns (const GvDhatScan *scan, const GvDhatMode *mode, GvInput *input, GError **error)
{
  for (guint column = 0; column < GV_DHAT_N_SUMMED_COLUMNS; column++)
    {
      gboolean is_total = column == GV_DHAT_TOTAL_BYTES || column == GV_DHAT_TOTAL_BLOCKS;
      gboolean is_access = column == GV_DHAT_READ_BYTES || column == GV_DHAT_WRITTEN_BYTES;
      gboolean is_promised = is_total || (is_access ? mode->has_accesses : mode->has_lifetimes);

      if (is_promised && scan->first_line_without[column] > 0)
        {
          input->line = scan->first_line_without[column];
          return gv_fail (error, GV_ERROR_MALFORMED,
                          _("A record has no “%s”."), gv_dhat_column_get_key (column));
        }
    }
  return TRUE;
}

static gboolean
check_frames (GvBuilder *builder, const GvDhatScan *scan, GvInput *input, GError **error)
{
  if (scan->is_cut)
    gv_dhat_number_unnamed_frames (builder);
  else if (scan->highest_frame_line > 0 && scan->highest_frame >= builder->profile->frames.len)
    {
      input->line = scan->highest_frame_line;
      return gv_fail (error, GV_ERROR_MALFORMED,
                      _("A stack uses frame %u, which the frame table lacks."), scan->highest_frame);
    }
  return TRUE;
}

static gboolean
read_header (GvBuilder *builder, JsonObject *header, const GvDhatScan *scan, GvInput *input, GError **error)
{
  GvProfile *profile = builder->profile;
  gboolean is_from_rust = g_str_has_prefix (get_string (header, "mode", ""), "rust");
  GvDhatMode mode;

  if (!scan->has_records)
    return gv_fail (error, GV_ERROR_MALFORMED, "%s",
                    scan->is_cut
                    ? _("The file is cut short before its first record. Record the profile again.")
                    : _("The file has no list of records (“pps”)."));

  profile->format = "dhat";
  profile->command = g_utf8_make_valid (get_string (header, "cmd", ""), -1);
  profile->producer = g_strdup (is_from_rust ? "dhat-rs" : "DHAT");
  profile->depth_option = is_from_rust ? NULL : "--num-callers";
  profile->pid = (guint64) MIN (get_number (header, "pid", 0), G_MAXUINT32);
  read_clock (&profile->clock, header);
  mode = read_mode (profile, header);
  gv_dhat_add_metrics (builder, &mode);
  if (!is_from_rust && profile->records_allocations)
    profile->empty_heap_advice = gv_advise_on_empty_heap ();

  if (!mode.has_accesses)
    gv_array_clear (&profile->stacks.access_maps);
  if (scan->is_cut)
    gv_builder_mark_incomplete (
        builder, _("Totals are lower bounds, and frames whose names were lost are shown by number."));
  return check_columns (scan, &mode, input, error) && check_frames (builder, scan, input, error);
}

static gboolean
load (GvLoader *loader, GvInput *input, GvBuilder *builder, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new_immutable ();
  g_auto (GvDhatScan) scan = { 0 };
  g_autoptr (GError) failure = gv_dhat_scan (&scan, input, builder);
  JsonObject *header;

  /* What was read before a cancel or a failed read is not worth finishing. */
  if (input->error != NULL)
    {
      g_propagate_error (error, g_error_copy (input->error));
      return FALSE;
    }
  if ((header = parse_header (parser, &scan, &input->line, error)) == NULL)
    return FALSE;

  /* A later version may have changed the records, so the version explains more than their error. */
  if (!check_version (header, &scan, error))
    {
      input->line = 0;
      return FALSE;
    }
  if (failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  input->line = 0;
  return read_header (builder, header, &scan, input, error);
}

static const char *
recognize (GvText head, gboolean is_all)
{
  return *head.start == '{' ? head.start : NULL;
}

static void
gv_dhat_loader_class_init (GvDhatLoaderClass *klass)
{
  GV_LOADER_CLASS (klass)->recognize = recognize;
  GV_LOADER_CLASS (klass)->load = load;
}

static void
gv_dhat_loader_init (GvDhatLoader *self)
{
}
