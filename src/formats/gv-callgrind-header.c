#include "config.h"

#include "formats/gv-callgrind-reader.h"

#include <glib/gi18n.h>

#define NEWEST_VERSION 1

typedef struct
{
  guint64 number;
  guint64 thread;
} PartIdentity;

static gboolean
fail_other_run (GvCallgrindReader *self, GError **error)
{
  self->input->line = 0;
  return gv_fail (error, GV_ERROR_MISMATCH,
                  _("This file is from another run, so it cannot be added to the others. Open the files one by one, or compare them."));
}

/* The first part of a file settles what run it is, and whether that is the one of the files before it. */
static gboolean
join_run (GvCallgrindReader *self, GError **error)
{
  GvProfile *profile = self->builder->profile;
  g_autofree char *command = g_utf8_make_valid (self->command->str, (gssize) self->command->len);
  PartIdentity identity = { self->part.number, self->part.thread };
  guint32 n_read = self->parts_read.len;

  if (profile->command == NULL)
    {
      profile->command = g_steal_pointer (&command);
      profile->pid = self->pid;
    }
  else if (self->pid != profile->pid || !g_str_equal (command, profile->command))
    return fail_other_run (self, error);

  if (gv_index_intern (&self->parts_read, &identity) < n_read && self->pid != 0)
    {
      self->input->line = 0;
      return gv_fail (error, GV_ERROR_MISMATCH, _("This part of the run was given twice."));
    }
  return TRUE;
}

gboolean
gv_callgrind_open_part (GvCallgrindReader *self, GError **error)
{
  if (!self->has_joined_run && !join_run (self, error))
    return FALSE;

  self->has_joined_run = TRUE;
  self->part.is_open = TRUE;
  self->part.is_closed = FALSE;
  gv_calls_builder_begin_part (self->builder->calls);
  self->body.record = gv_calls_builder_get_record (self->builder->calls);
  return TRUE;
}

static const GvCost *
close_part (GvCallgrindReader *self, GError **error)
{
  GvPart *part;

  if ((!self->part.is_open && !gv_callgrind_open_part (self, error)) ||
      !gv_callgrind_flush_body (self, error))
    return NULL;

  part = &gv_array_last (&self->builder->profile->calls.parts);
  part->number = self->part.number;
  part->thread = self->part.thread;
  part->reason = self->part.reason;
  self->is_cut |= self->body.awaited == GV_RECORD_CALL;
  self->body.awaited = GV_RECORD_SELF;
  self->part.is_open = FALSE;
  self->part.is_closed = TRUE;
  return gv_calls_builder_end_part (self->builder->calls);
}

static void
report_cut (GvCallgrindReader *self, GvCost survived)
{
  g_autofree char *share = gv_format_share ((double) survived, (double) self->part.summary);
  g_autofree char *consequence = NULL;

  if (self->dialect->ending == GV_ENDS_WITH_TOTALS && survived < self->part.summary &&
      self->part.summary <= G_MAXINT64)
    consequence = g_strdup_printf (_("Only %s of the cost of its last part is there."), share);
  gv_builder_mark_incomplete (
      self->builder,
      consequence != NULL ? consequence : _("Some functions are missing, and totals are lower bounds."));
}

gboolean
gv_callgrind_end_part (GvCallgrindReader *self, GError **error)
{
  GvCallgrindEnding ending;
  const GvCost *totals = NULL;

  /* Cachegrind is told by what it lacks, and calls show that it was something else. */
  if (gv_callgrind_dialect_is_cachegrind (self->dialect) && self->body.has_calls)
    self->dialect = gv_callgrind_dialect_get_plain ();
  ending = self->dialect->ending;

  if (!self->part.is_closed)
    {
      self->is_cut |=
          ending == GV_ENDS_WITH_TOTALS || (ending == GV_ENDS_WITH_SUMMARY && !self->part.has_summary);
      if ((totals = close_part (self, error)) == NULL)
        return FALSE;
    }
  if (self->is_cut || self->body.awaited == GV_RECORD_CALL)
    report_cut (self, totals != NULL ? totals[0] : G_MAXUINT64);

  self->part = (GvCallgrindPart){ .number = self->part.number, .thread = self->part.thread };
  self->body.awaited = GV_RECORD_SELF;
  self->is_cut = FALSE;
  return TRUE;
}

static gboolean
totals_match (const GvRecord *stated, const GvCost *totals, guint n_columns)
{
  for (guint i = 0; i < n_columns; i++)
    if (totals[i] != (i < stated->n_costs ? stated->costs[i] : 0))
      return FALSE;
  return TRUE;
}

/* The last line of a whole file may lack its newline; then its figures must prove it whole. */
static gboolean
read_totals (GvCallgrindReader *self, GvText value, GError **error)
{
  GvRecord stated = { 0 };
  const GvCost *totals;

  /* Elsewhere than at the end it is only another summary. */
  if (self->n_events == 0 || self->part.is_closed ||
      (!self->part.is_open && self->dialect->ending != GV_ENDS_WITH_TOTALS))
    return TRUE;
  if (gv_callgrind_read_costs (self, value.start, &stated, self->input->is_unterminated ? NULL : error) ==
          NULL &&
      !self->input->is_unterminated)
    return FALSE;
  if ((totals = close_part (self, error)) == NULL)
    return FALSE;

  if (totals_match (&stated, totals, self->builder->profile->n_columns))
    return TRUE;
  if (self->input->is_unterminated)
    self->is_cut = TRUE;
  else
    gv_builder_warn (self->builder,
                     _("The file’s “totals:” line differs from the sum of its costs. The sum is shown."));
  return TRUE;
}

static gboolean
read_summary (GvCallgrindReader *self, GvText value, GError **error)
{
  GvRecord stated = { 0 };
  const GvCost *totals;

  self->part.has_summary = TRUE;
  gv_scan_decimal (value.start, &self->part.summary);
  if (!self->input->is_unterminated)
    return TRUE;

  self->is_cut = self->n_events == 0 || !self->part.is_open ||
                 gv_callgrind_read_costs (self, value.start, &stated, NULL) == NULL;
  if (self->is_cut || !gv_callgrind_dialect_is_cachegrind (self->dialect))
    return TRUE;
  if ((totals = close_part (self, error)) == NULL)
    return FALSE;
  self->is_cut = !totals_match (&stated, totals, self->builder->profile->n_columns);
  return TRUE;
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

  if (self->events == NULL)
    {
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
  self->dialect =
      gv_callgrind_dialect_find (self->creator, self->version, events[0], self->has_command, self->has_magic);
  self->names.has_suffixes = self->dialect->has_name_suffixes;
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

  g_free (self->version);
  self->version = gv_text_dup (value);
  if (g_ascii_strtoull (self->version, NULL, 10) > NEWEST_VERSION)
    return gv_fail (error, GV_ERROR_NOT_A_PROFILE,
                    _("This is Callgrind format version %s, and only version 1 is known. Update Grindview, or record with an older profiler."),
                       excerpt);
  return TRUE;
}

static gboolean
read_creator (GvCallgrindReader *self, GvText value, GError **error)
{
  g_free (self->creator);
  self->creator = gv_text_dup (value);
  return TRUE;
}

static gboolean
read_command (GvCallgrindReader *self, GvText value, GError **error)
{
  g_string_append_len (g_string_truncate (self->command, 0), value.start,
                       (gssize) gv_text_get_length (value));
  self->has_command = TRUE;
  self->in_command = self->n_events == 0;
  return TRUE;
}

static gboolean
read_description (GvCallgrindReader *self, GvText value, GError **error)
{
  if (gv_text_skip (&value, "Trigger:"))
    {
      value = gv_text_trim (value);
      self->part.reason =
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

static gboolean
read_pid (GvCallgrindReader *self, GvText value, GError **error)
{
  gv_scan_decimal (value.start, &self->pid);
  return TRUE;
}

static gboolean
read_part_number (GvCallgrindReader *self, GvText value, GError **error)
{
  gv_scan_decimal (value.start, &self->part.number);
  return TRUE;
}

static gboolean
read_thread (GvCallgrindReader *self, GvText value, GError **error)
{
  gv_scan_decimal (value.start, &self->part.thread);
  return TRUE;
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
} headers[] = {
  { "version:", read_version, TRUE },
  { "pid:", read_pid, TRUE },
  { "part:", read_part_number, TRUE },
  { "thread:", read_thread, TRUE },
  { "positions:", read_positions, TRUE },
  { "events:", read_events, TRUE },
  { "==== NEW PROFILING FILE", read_run_separator, TRUE },
  { "creator:", read_creator },
  { "cmd:", read_command },
  { "desc:", read_description },
  { "event:", read_event },
  { "summary:", read_summary },
  { "totals:", read_totals },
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

  if (key_length > 0 && line.start[key_length] == ':')
    return TRUE;

  excerpt = gv_text_dup_excerpt (line);
  if (self->n_events == 0)
    return gv_fail (error, GV_ERROR_MALFORMED, _("Expected the “events:” line before “%s”."), excerpt);
  return gv_fail (error, GV_ERROR_MALFORMED,
                  _("This line is not part of a Callgrind profile: “%s”."), excerpt);
}

gboolean
gv_callgrind_read_header_line (GvCallgrindReader *self, GvText line, GError **error)
{
  GvText value = line;

  if (*line.start == '#' || *gv_skip_blanks (line.start) == '\n')
    {
      self->has_magic |= gv_text_skip (&value, "# callgrind format");
      return TRUE;
    }

  /* A cut number looks like a whole one, so a last line without its newline must prove itself. */
  if (self->input->is_unterminated && !gv_text_skip (&value, "totals:") && !gv_text_skip (&value, "summary:"))
    {
      self->is_cut = TRUE;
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
      return headers[i].read (self, gv_text_trim (value), error);
    }
  return read_other_line (self, line, error);
}
