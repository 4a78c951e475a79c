/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/dhat/gv-dhat-private.h"

#include "formats/gv-frame-label.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

gboolean
gv_dhat_add_frames (GvBuilder *builder, const GString *json, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (json->str, (gssize) json->len);
  g_autoptr (JsonParser) parser = json_parser_new ();
  JsonArray *labels;

  if (!json_parser_load_from_data (parser, valid, -1, NULL))
    return gv_fail (error, GV_ERROR_MALFORMED,
                    _("A string of the frame table, on or before this line, is not valid JSON."));

  labels = json_node_get_array (json_parser_get_root (parser));
  for (guint i = 0; i < json_array_get_length (labels); i++)
    {
      const char *label = json_array_get_string_element (labels, i);

      if (g_str_equal (label, "[root]"))
        gv_builder_add_placeholder_frame (builder, label);
      else
        gv_frame_label_add (builder, (GvText){ label, label + strlen (label) });
    }
  return TRUE;
}

void
gv_dhat_number_unnamed_frames (GvBuilder *builder)
{
  GvIds *frames = &builder->profile->stacks.frames;
  guint32 n_named = (guint32) builder->profile->frames.len;
  g_auto (GvIndex) unnamed = { 0 };

  for (gsize i = 0; i < frames->len; i++)
    if (frames->data[i] >= n_named)
      frames->data[i] = n_named + gv_index_intern (&unnamed, &frames->data[i]);

  for (guint32 i = 0; i < unnamed.len; i++)
    {
      g_autofree char *name = g_strdup_printf (_("(frame %u)"), gv_index_key (&unnamed, guint32, i));

      gv_builder_add_placeholder_frame (builder, name);
    }
}
