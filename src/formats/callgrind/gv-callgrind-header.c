/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/callgrind/gv-callgrind-reader.h"
#include "formats/callgrind/gv-dump.h"

#include <glib/gi18n.h>

#define NEWEST_VERSION 1
#define MAX_CLUE_BYTES 200

/* Keeps a line that helps to recognise the producer: only its start, as it is compared so often. */
static void
set_clue (char **clue, GvText value)
{
  g_free (*clue);
  *clue =
      gv_text_dup ((GvText){ value.start, value.start + MIN (gv_text_get_length (value), MAX_CLUE_BYTES) });
}

static GStrv
split_words (GvText text, guint most)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  for (; text.start < text.end && most > 0; most--)
    {
      GvText word = { text.start, text.start };
      g_autofree char *copy = NULL;

      while (word.end < text.end && !gv_is_blank (*word.end))
        word.end++;
      copy = gv_text_dup (word);
      g_strv_builder_add (words, copy);
      text.start = gv_skip_blanks (word.end);
    }
  return g_strv_builder_end (words);
}

static guint
find_word (const char *const *words, const char *word)
{
  guint index = 0;

  while (words[index] != NULL && !g_str_equal (words[index], word))
    index++;
  return index;
}

static gboolean
read_events (GvCallgrindReader *self, GvText value, GError **error)
{
  g_auto (GStrv) events = split_words (value, GV_MAX_COLUMNS + 1);
  guint n_events = g_strv_length (events);

  if (n_events == 0)
    return gv_fail (error, GV_ERROR_MALFORMED, _("The “events:” line names no event."));
  if (n_events > GV_MAX_COLUMNS)
    return gv_fail (error, GV_ERROR_LIMIT, _("The file has more than the limit of 256 events."));

  if (self->builder->profile->calls.parts.len == 0)
    {
      g_strfreev (self->events);
      self->events = g_strdupv (events);
      gv_builder_set_columns (self->builder, n_events, 0);
    }

  self->events_are_reordered = FALSE;
  for (guint i = 0; i < n_events; i++)
    {
      guint column = find_word ((const char *const *) self->events, events[i]);

      if (find_word ((const char *const *) events, events[i]) != i)
        return gv_fail (error, GV_ERROR_MALFORMED, _("The “events:” line names an event twice."));
      if (self->events[column] == NULL)
        return gv_fail (error, GV_ERROR_MISMATCH,
                        _("This part records other events than the first, so they cannot be added up."));
      self->column_of_event[i] = (guint8) column;
      self->events_are_reordered |= column != i;
    }

  self->n_events = n_events;
  set_clue (&self->header.first_event, (GvText){ events[0], events[0] + strlen (events[0]) });
  return TRUE;
}

static gboolean
read_positions (GvCallgrindReader *self, GvText value, GError **error)
{
  static const char *const kinds[GV_N_POSITIONS] = { "instr", "bb", "line" };
  g_auto (GStrv) words = split_words (value, GV_N_POSITIONS + 1);
  guint n_read = 0;

  for (guint kind = 0; kind < GV_N_POSITIONS; kind++)
    {
      /* The first versions said “addr”. */
      self->has_position[kind] = g_strcmp0 (words[n_read], kinds[kind]) == 0 ||
                                 (kind == GV_POSITION_INSTR && g_strcmp0 (words[n_read], "addr") == 0);
      n_read += self->has_position[kind];
    }
  self->builder->profile->calls.has_addresses |= self->has_position[GV_POSITION_INSTR];

  return (n_read > 0 && words[n_read] == NULL) ||
         gv_fail (error, GV_ERROR_MALFORMED,
                  _("“positions:” may list only “instr”, “bb” and “line”, in this order."));
}

static gboolean
read_version (GvCallgrindReader *self, GvText value, GError **error)
{
  g_autofree char *excerpt = gv_text_dup_excerpt (value);

  set_clue (&self->header.version, value);
  if (g_ascii_strtoull (self->header.version, NULL, 10) > NEWEST_VERSION)
    return gv_fail (error, GV_ERROR_NOT_A_PROFILE,
                    _("This is Callgrind format version %s, and only version 1 is known. Update Grindview, or record with an older profiler."),
                       excerpt);
  return TRUE;
}

static gboolean
read_creator (GvCallgrindReader *self, GvText value, GError **error)
{
  set_clue (&self->header.creator, value);
  return TRUE;
}

static gboolean
read_command (GvCallgrindReader *self, GvText value, GError **error)
{
  g_string_append_len (g_string_truncate (self->command, 0), value.start,
                       (gssize) gv_text_get_length (value));
  self->header.has_command = TRUE;
  self->in_command = self->n_events == 0 && !self->dialect->escapes_command;
  return TRUE;
}

static gboolean
read_description (GvCallgrindReader *self, GvText value, GError **error)
{
  gv_dump_describe (&self->part.dump, value);
  if (gv_text_skip (&value, "Trigger:"))
    {
      value = gv_text_trim (value);
      self->part.dump.reason =
          gv_strings_intern (self->builder->profile->strings, value.start, gv_text_get_length (value));
    }
  return TRUE;
}

static gboolean
read_event (GvCallgrindReader *self, GvText value, GError **error)
{
  GvEventNote *note = gv_event_note_new (value);

  /* Every part repeats them. */
  for (guint i = 0; i < self->event_notes->len; i++)
    if (g_str_equal (((GvEventNote *) g_ptr_array_index (self->event_notes, i))->name, note->name))
      g_ptr_array_remove_index (self->event_notes, i);

  g_ptr_array_add (self->event_notes, note);
  return self->event_notes->len <= GV_MAX_COLUMNS ||
         gv_fail (error, GV_ERROR_LIMIT, _("The file has more than the limit of 256 events."));
}

/* Xdebug appends whole runs, which give the same IDs to other names. */
static gboolean
read_run_separator (GvCallgrindReader *self, GvText value, GError **error)
{
  gv_callgrind_names_clear (&self->names);
  gv_callgrind_reset_body (self);
  return TRUE;
}

static const struct
{
  const char *key;
  gboolean (*read) (GvCallgrindReader *self, GvText value, GError **error);
  gboolean starts_part;
  glong number; /* if nothing reads it: the offset of the guint64 in the reader that takes its number */
} headers[] = {
  { "version:", read_version, TRUE },
  { "pid:", NULL, TRUE, G_STRUCT_OFFSET (GvCallgrindReader, pid) },
  { "part:", NULL, TRUE, G_STRUCT_OFFSET (GvCallgrindReader, part.dump.number) },
  { "thread:", NULL, TRUE, G_STRUCT_OFFSET (GvCallgrindReader, part.dump.thread) },
  { "positions:", read_positions, TRUE },
  { "events:", read_events, TRUE },
  { "==== NEW PROFILING FILE", read_run_separator, TRUE },
  { "creator:", read_creator },
  { "cmd:", read_command },
  { "desc:", read_description },
  { "event:", read_event },
  { "summary:", gv_callgrind_read_summary },
  { "Summary:", gv_callgrind_read_summary }, /* HHVM's imitation of Xdebug */
  { "totals:", gv_callgrind_read_totals },
};

static gboolean
read_other_line (GvCallgrindReader *self, GvText line, GError **error)
{
  gsize key_length = strspn (line.start, G_CSET_a_2_z G_CSET_A_2_Z "_-");
  g_autofree char *excerpt = NULL;

  /* Cachegrind and xtree do not escape a newline in the command. */
  if (self->in_command)
    {
      g_string_append_c (self->command, '\n');
      g_string_append_len (self->command, line.start, (gssize) gv_text_get_length (line));
      return self->command->len <= GV_MAX_LINE_BYTES || gv_fail_too_long (error);
    }

  if (*line.start == '#' || *gv_skip_blanks (line.start) == '\n')
    return TRUE;
  if (key_length > 0 && line.start[key_length] == ':')
    {
      self->header.has_unknown_keys = TRUE;
      return TRUE;
    }

  excerpt = gv_text_dup_excerpt (line);
  if (self->n_events == 0)
    return gv_fail (error, GV_ERROR_MALFORMED, _("Expected the “events:” line before “%s”."), excerpt);
  return gv_fail (error, GV_ERROR_MALFORMED,
                  _("This line is not part of a Callgrind profile: “%s”."), excerpt);
}

/* Whether @line counts although it lacks its newline. A cut number looks whole, but totals can be checked. */
static gboolean
may_end_file (GvText line)
{
  return *line.start == '#' || *gv_skip_blanks (line.start) == '\n' || gv_text_skip (&line, "totals:") ||
         gv_text_skip (&line, "summary:");
}

gboolean
gv_callgrind_read_header_line (GvCallgrindReader *self, GvText line, GError **error)
{
  GvText value = line;

  self->header.has_magic |= gv_text_skip (&value, "# callgrind format");
  if (self->input->is_unterminated && !may_end_file (line))
    {
      self->part.is_cut = TRUE;
      return TRUE;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (headers); i++)
    {
      value = line;
      if (!gv_text_skip (&value, headers[i].key))
        continue;

      self->in_command = FALSE;
      if (headers[i].starts_part && (self->part.is_open || self->part.is_closed) &&
          !gv_callgrind_end_part (self, error))
        return FALSE;
      if (headers[i].read == NULL)
        gv_scan_decimal (gv_text_trim (value).start, G_STRUCT_MEMBER_P (self, headers[i].number));
      else if (!headers[i].read (self, gv_text_trim (value), error))
        return FALSE;

      /* The lines that tell the producer come in any order. */
      gv_callgrind_choose_dialect (self);
      return TRUE;
    }
  return read_other_line (self, line, error);
}
