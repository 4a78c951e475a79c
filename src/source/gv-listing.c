/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "source/gv-listing.h"

#include "core/names/gv-name.h"

#include <glib/gi18n.h>
#include <math.h>

#define LINES_BEFORE_FOCUS 60
#define LINES_AFTER_FOCUS 160
#define MAX_LINES_TO_SECTION 40
#define ADDRESSES_AROUND_FOCUS 120
#define MAX_IDLE_INSTRUCTIONS 6
#define MAX_TARGETS_PER_POSITION 12
#define MAX_INDENT 8

typedef struct
{
  GvListing *listing;
  const GvBreakdown *breakdown;
  gboolean is_by_address;
  guint64 marked;
  guint64 focus;
} Writer;

/* Takes @text. */
static const char *
keep (Writer *self, char *text)
{
  const char *kept = g_string_chunk_insert (self->listing->strings, text);

  g_free (text);
  return kept;
}

/* Takes @text. */
static GvListingRow *
add_row (Writer *self, GvListingKind kind, char *text)
{
  gv_array_push (&self->listing->rows,
                 (GvListingRow){ kind, .text = keep (self, text), .number = "", .costs = { "", "" } });
  return &gv_array_last (&self->listing->rows);
}

/* Adds to the tooltip too, unless @meaning is NULL. */
static void
set_cost (Writer *self, GvListingRow *row, GvMargin margin, GvFigure cost, const char *meaning)
{
  g_autofree char *description = gv_breakdown_describe_cost (self->breakdown, cost);
  double largest = self->breakdown->largest_cost;

  row->costs[margin] = keep (self, gv_breakdown_format_cost (self->breakdown, cost));
  row->heats[margin] = largest > 0 ? MIN (fabs (gv_figure_to_double (cost)) / largest, 1) : 0;
  if (meaning != NULL && row->tooltip != NULL)
    row->tooltip = keep (self, g_strjoin ("\n", row->tooltip, "", description, meaning, NULL));
  else if (meaning != NULL)
    row->tooltip = keep (self, g_strjoin ("\n", description, meaning, NULL));
}

static char *
dup_place (const Writer *self, guint32 file, guint32 line)
{
  return gv_path_dup_place (gv_profile_get_string (self->breakdown->scope->profile, file), line);
}

static char *
dup_number (const Writer *self, guint64 key)
{
  return g_strdup_printf (self->is_by_address ? "%" G_GINT64_MODIFIER "x" : "%" G_GUINT64_FORMAT, key);
}

static void
add_call (Writer *self, const GvBreakdownCall *call, const char *indent)
{
  const GvScope *scope = self->breakdown->scope;
  gboolean is_recursive = (call->cost.flags & GV_FIGURE_MISSING) != 0;
  g_autofree char *name = gv_grouping_dup_label (gv_grouping_without_contexts (scope->groups.grouping),
                                                 scope->profile, call->callee);
  g_autofree char *count = gv_format_count (call->count);
  GString *text = g_string_new (indent);
  GvListingRow *row;

  g_string_append_printf (text, "→ %s", name);
  if (scope->profile->calls.has_counts)
    {
      g_string_append (text, " · ");
      g_string_append_printf (text, ngettext ("%s call", "%s calls", call->count), count);
    }
  if (is_recursive)
    g_string_append_printf (text, " · %s", _("recursive"));

  row = add_row (self, GV_LISTING_CALL, g_string_free (text, FALSE));
  self->listing->has_totals = TRUE;
  row->target = scope->hidden[call->callee] ? 0 : call->callee;
  if (is_recursive)
    row->tooltip =
        _("These calls run inside one another, so their sum would count the same work many times");
  else
    set_cost (self, row, GV_MARGIN_TOTAL, call->cost,
              row->target != 0 ? _("In these calls and all that they call")
                               : _("In these calls to hidden code and all that they call"));
}

static void
add_jump (Writer *self, const GvPositionCost *position, const GvBreakdownJump *jump, const char *indent)
{
  gboolean is_elsewhere = !self->is_by_address && jump->file != position->file;
  guint64 target = self->is_by_address ? jump->address : jump->line;
  g_autofree char *place =
      is_elsewhere ? dup_place (self, jump->file, jump->line) : dup_number (self, target);
  g_autofree char *taken = gv_format_count (jump->taken);
  g_autofree char *executed = gv_format_count (jump->executed);
  GString *text = g_string_new (indent);

  g_string_append (text, is_elsewhere ? "→ " : target > position->key ? "↓ " : "↑ ");
  if (jump->executed > 0)
    /* Translators: a line or address, then counts, as in “jump to 14 · 7 of 8 times”. */
    g_string_append_printf (
        text, ngettext ("jump to %s · %s of %s time", "jump to %s · %s of %s times", jump->executed), place,
        taken, executed);
  else
    g_string_append_printf (text, ngettext ("jump to %s · %s time", "jump to %s · %s times", jump->taken),
                            place, taken);

  add_row (self, GV_LISTING_JUMP, g_string_free (text, FALSE))->target =
      !is_elsewhere && gv_breakdown_find (self->breakdown, target) != NULL ? target : 0;
}

static void
add_calls_and_jumps (Writer *self, const GvPositionCost *position, const char *code)
{
  g_autofree char *margin = g_strndup (code, MIN (strspn (code, " \t"), MAX_INDENT));
  g_autofree char *indent = g_strconcat (margin, *code != '\0' ? "  " : "", NULL);
  guint32 n_calls = MIN (position->calls.length, MAX_TARGETS_PER_POSITION);
  guint32 n_jumps = MIN (position->jumps.length, MAX_TARGETS_PER_POSITION);
  guint32 n_left = position->calls.length - n_calls + position->jumps.length - n_jumps;

  for (guint32 i = 0; i < n_calls; i++)
    add_call (self, &self->breakdown->calls.data[position->calls.start + i], indent);
  for (guint32 i = 0; i < n_jumps; i++)
    add_jump (self, position, &self->breakdown->jumps.data[position->jumps.start + i], indent);
  if (n_left > 0)
    {
      g_autofree char *remark =
          g_strdup_printf (ngettext ("and %u more target", "and %u more targets", n_left), n_left);

      add_row (self, GV_LISTING_REMARK, g_strconcat (indent, remark, NULL));
    }
}

static const char *
explain_own_cost (const Writer *self)
{
  if (!gv_profile_has (self->breakdown->scope->profile, GV_HAS_CALLS))
    return _("In this line and in the hidden code that it calls");
  return self->is_by_address ? _("In this instruction, without its calls")
                             : _("In this line, without its calls");
}

static void
set_position_costs (Writer *self, GvListingRow *row, const GvPositionCost *position)
{
  gboolean has_more = !(position->total.flags & GV_FIGURE_MISSING) &&
                      (gv_figure_to_double (position->total) != gv_figure_to_double (position->cost) ||
                       position->total.flags != position->cost.flags);

  self->listing->has_totals |= has_more;
  set_cost (self, row, GV_MARGIN_SELF, position->cost,
            position->cost.flags & GV_FIGURE_MISSING ? NULL : explain_own_cost (self));
  set_cost (self, row, GV_MARGIN_TOTAL, position->total, has_more ? _("With all that it calls") : NULL);
}

/* Takes @text. @position is NULL for code that has no costs. */
static void
add_code (Writer *self, GvListingKind kind, guint64 key, const GvPositionCost *position, char *text)
{
  GvListing *listing = self->listing;
  GvListingRow *row = add_row (self, kind, text);

  if (key != 0)
    {
      row->position = key;
      row->number = keep (self, dup_number (self, key));
      if (key == self->marked)
        listing->marked_row = listing->rows.len - 1;
      if (key <= self->focus)
        listing->focus_row = listing->rows.len - 1;
    }
  if (position != NULL)
    {
      set_position_costs (self, row, position);
      add_calls_and_jumps (self, position, row->text);
    }
}

static void
add_more (Writer *self, const char *text, guint64 target)
{
  add_row (self, GV_LISTING_MORE, g_strdup (text))->target = target;
}

static Writer
start (const GvBreakdown *breakdown, gboolean is_by_address, guint64 marked, guint64 focus)
{
  Writer self = { g_new0 (GvListing, 1), breakdown, is_by_address, marked, focus };

  self.listing->strings = g_string_chunk_new (1 << 14);
  self.listing->marked_row = GV_NONE;
  self.listing->metric_title = keep (&self, gv_text_make_printable (breakdown->metric->title));
  return self;
}

/* The lines of the text, and any others that have costs. */
static GvIds
list_lines (const GvBreakdown *breakdown, guint32 n_text_lines)
{
  GvIds lines = { 0 };

  if (gv_breakdown_find (breakdown, 0) != NULL)
    gv_array_push (&lines, 0);
  for (guint32 line = 1; line <= n_text_lines; line++)
    gv_array_push (&lines, line);
  for (gsize i = gv_breakdown_count_before (breakdown, n_text_lines + 1); i < breakdown->positions.len; i++)
    gv_array_push (&lines, breakdown->positions.data[i].line);
  return lines;
}

/* A page that began inside a comment would be highlighted as code. */
static gsize
move_to_section (const GvIds *lines, gsize first, const GvSourceText *text)
{
  for (gsize i = first; i > 0 && first - i < MAX_LINES_TO_SECTION; i--)
    if (lines->data[i] <= gv_source_text_get_n_lines (text) &&
        gv_source_text_starts_section (text, lines->data[i]))
      return i;
  return first < MAX_LINES_TO_SECTION ? 0 : first;
}

GvListing *
gv_listing_new_for_lines (const GvBreakdown *breakdown, const GvSourceText *text, guint32 marked,
                          guint32 focus)
{
  Writer self = start (breakdown, FALSE, marked, focus);
  guint32 n_text_lines = text != NULL ? gv_source_text_get_n_lines (text) : 0;
  g_auto (GvIds) lines = list_lines (breakdown, n_text_lines);
  gsize middle = 0;
  gsize first;
  gsize end;

  while (middle + 1 < lines.len && lines.data[middle] < focus)
    middle++;
  end = MIN (middle + LINES_AFTER_FOCUS, lines.len);
  first = middle - MIN (middle, LINES_BEFORE_FOCUS);
  if (text != NULL)
    first = move_to_section (&lines, first, text);

  if (first > 0)
    add_more (&self, _("Show earlier lines"), MAX (lines.data[first - 1], 1));
  for (gsize i = first; i < end; i++)
    {
      guint32 line = lines.data[i];
      const GvPositionCost *position = gv_breakdown_find (breakdown, line);

      if (line == 0)
        add_code (&self, GV_LISTING_REMARK, line, position, g_strdup (_("At no known line")));
      else if (line <= n_text_lines)
        add_code (&self, GV_LISTING_CODE, line, position, gv_source_text_dup_line (text, line));
      else
        add_code (&self, GV_LISTING_REMARK, line, position,
                  text != NULL ? g_strdup (_("Past the end of the file"))
                               : dup_place (&self, position->file, line));
    }
  if (end < lines.len)
    add_more (&self, _("Show later lines"), lines.data[end]);
  return self.listing;
}

GvSpan
gv_listing_get_address_page (const GvBreakdown *breakdown, guint64 focus)
{
  gsize middle = gv_breakdown_count_before (breakdown, focus);
  gsize first = middle - MIN (middle, ADDRESSES_AROUND_FOCUS);

  return (GvSpan){ first, MIN (middle + ADDRESSES_AROUND_FOCUS, breakdown->positions.len) - first };
}

/* Adds the instructions from @next up to @address, which did not run. Returns the one that follows them. */
static guint
add_idle_instructions (Writer *self, const GArray *instructions, guint next, guint64 address)
{
  const GvInstruction *code = (const GvInstruction *) (gconstpointer) instructions->data;
  guint end = next;

  while (end < instructions->len && code[end].address < address)
    end++;

  if (end - next > MAX_IDLE_INSTRUCTIONS)
    add_row (self, GV_LISTING_REMARK,
             g_strdup_printf (
                 ngettext ("… %u instruction without costs", "… %u instructions without costs", end - next),
                 end - next));
  else
    for (guint i = next; i < end; i++)
      add_code (self, GV_LISTING_REMARK, code[i].address, NULL, g_strconcat ("  ", code[i].text, NULL));
  return end;
}

GvListing *
gv_listing_new_for_addresses (const GvBreakdown *breakdown, const GArray *instructions, guint64 marked,
                              guint64 focus)
{
  Writer self = start (breakdown, TRUE, marked, focus);
  GvSpan page = gv_listing_get_address_page (breakdown, focus);
  gsize end = page.start + page.length;
  guint next = 0;

  if (page.start > 0)
    add_more (&self, _("Show earlier instructions"), MAX (breakdown->positions.data[page.start - 1].key, 1));
  for (gsize i = page.start; i < end; i++)
    {
      const GvPositionCost *position = &breakdown->positions.data[i];
      const char *code = "";

      if (instructions == NULL)
        {
          add_code (&self, GV_LISTING_REMARK, position->key, position,
                    dup_place (&self, position->file, position->line));
          continue;
        }

      next = add_idle_instructions (&self, instructions, next, position->key);
      if (position->line != 0 &&
          (i == page.start || position->line != position[-1].line || position->file != position[-1].file))
        add_row (&self, GV_LISTING_REMARK, dup_place (&self, position->file, position->line));
      if (next < instructions->len &&
          g_array_index (instructions, GvInstruction, next).address == position->key)
        code = g_array_index (instructions, GvInstruction, next++).text;
      add_code (&self, GV_LISTING_CODE, position->key, position, g_strconcat ("  ", code, NULL));
    }
  if (end < breakdown->positions.len)
    add_more (&self, _("Show later instructions"), breakdown->positions.data[end].key);
  return self.listing;
}

void
gv_listing_free (GvListing *self)
{
  gv_array_clear (&self->rows);
  g_string_chunk_free (self->strings);
  g_free (self);
}

char *
gv_listing_dup_text (const GvListing *self)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < self->rows.len; i++)
    {
      if (i > 0)
        g_string_append_c (text, '\n');
      g_string_append (text, self->rows.data[i].text);
    }
  return g_string_free (text, FALSE);
}
