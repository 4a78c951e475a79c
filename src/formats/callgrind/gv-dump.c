/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/callgrind/gv-dump.h"

#include "core/names/gv-outline.h"
#include "formats/input/gv-scan.h"

/* Callgrind's own header has about twenty. */
#define MAX_HEADER_LINES 64

void
gv_dump_describe (GvPart *part, GvText description)
{
  if (gv_text_skip (&description, "Trigger:"))
    {
      description = gv_text_trim (description);
      part->trigger = gv_starts_with (description.start, "Program termination") ? GV_TRIGGER_EXIT
                      : gv_starts_with (description.start, "--dump-every-bb")   ? GV_TRIGGER_INTERVAL
                                                                                : GV_TRIGGER_REQUEST;
    }
  else if (gv_text_skip (&description, "Timerange: Basic block "))
    {
      description.start = gv_scan_decimal (description.start, &part->first_block);
      part->has_blocks = description.start != NULL && gv_text_skip (&description, " - ") &&
                         gv_scan_decimal (description.start, &part->end_block) != NULL;
    }
}

static GvDumpState
read_header (GvInput *input, GvPart *part, GString *run)
{
  for (guint i = 0; i < MAX_HEADER_LINES; i++)
    {
      GvText line;

      if (!gv_input_has_line (input))
        return i == 0 && input->error == NULL && !input->is_cut ? GV_DUMP_EMPTY : GV_DUMP_DAMAGED;

      line = gv_input_take_rest (input, input->cursor);
      if (gv_text_skip (&line, "part:"))
        gv_scan_decimal (gv_skip_blanks (line.start), &part->number);
      else if (gv_text_skip (&line, "thread:"))
        gv_scan_decimal (gv_skip_blanks (line.start), &part->thread);
      else if (gv_text_skip (&line, "desc:"))
        gv_dump_describe (part, gv_text_trim (line));
      else if (gv_starts_with (line.start, "creator:") || gv_starts_with (line.start, "pid:") ||
               gv_starts_with (line.start, "cmd:") || gv_starts_with (line.start, "events:"))
        g_string_append_len (run, line.start, (gssize) gv_text_get_length (line));

      if (gv_starts_with (line.start, "events:"))
        return part->number > 0 || part->thread > 0 ? GV_DUMP_FOUND : GV_DUMP_FOREIGN;
      if (gv_starts_with (line.start, "{"))
        break;
    }
  return GV_DUMP_FOREIGN;
}

GvDump
gv_dump_peek (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, NULL);
  GString *run = g_string_new (NULL);
  GvDump dump = { GV_DUMP_DAMAGED };

  if (stream != NULL)
    {
      g_autoptr (GvInput) input = gv_input_new (G_INPUT_STREAM (stream), cancellable, NULL, NULL);

      dump.state = read_header (input, &dump.part, run);
    }
  dump.run = g_string_free (run, FALSE);
  return dump;
}
