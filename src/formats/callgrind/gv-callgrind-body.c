/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/callgrind/gv-callgrind-reader.h"

#include <glib/gi18n.h>

/* Each step takes a pointer into the input and returns where it stopped, or NULL once it has set the error.
 * They are inlined into one loop, which keeps that pointer in a register. */
#define STEP G_ALWAYS_INLINE static inline const char *

/* What the lines of a part look like. The loop is compiled once for each common layout, which spares every
 * line the tests for the others. */
typedef enum
{
  LAYOUT_ANY,
  LAYOUT_LINES,
  LAYOUT_INSTRUCTIONS, /* and lines */
} Layout;

void
gv_callgrind_reset_body (GvCallgrindReader *self)
{
  static const char unknown[] = "???";
  guint32 spelling = gv_callgrind_names_read_text (&self->names, GV_NAMES_FUNCTIONS,
                                                   (GvText){ unknown, unknown + strlen (unknown) });

  self->body = (GvCallgrindBody){ .spelling = spelling,
                                  .function = GV_NONE,
                                  .target_object = GV_NONE,
                                  .target_file = GV_NONE,
                                  .target_spelling = spelling };
}

static const char *
fail_malformed (GError **error, const char *message)
{
  gv_fail (error, GV_ERROR_MALFORMED, "%s", message);
  return NULL;
}

static inline gboolean
ends_field (char c)
{
  return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

STEP
scan_position (const GvCallgrindReader *self, Layout layout, const char *p, GvBodyPosition *position)
{
  gboolean is_any = layout == LAYOUT_ANY;
  guint64 block = 0;

  if (is_any ? self->has_position[GV_POSITION_INSTR] : layout == LAYOUT_INSTRUCTIONS)
    {
      if (G_UNLIKELY ((p = gv_callgrind_scan_field (p, &position->address)) == NULL))
        return NULL;
      if (!is_any && G_LIKELY (*p == ' '))
        p++;
    }
  if (is_any && self->has_position[GV_POSITION_BLOCK] && (p = gv_callgrind_scan_field (p, &block)) == NULL)
    return NULL;
  if ((!is_any || self->has_position[GV_POSITION_LINE]) &&
      G_UNLIKELY ((p = gv_callgrind_scan_field (p, &position->line)) == NULL))
    return NULL;
  return G_LIKELY (ends_field (*p)) ? p : NULL;
}

/* Any cost: also hexadecimal, negative and huge ones, and the dots of old Cachegrind files. */
static G_GNUC_NO_INLINE const char *
read_any_cost (GvCallgrindReader *self, const char *p, GvCost *cost, GError **error)
{
  gboolean is_negative = *p == '-';
  const char *end;

  *cost = 0;
  if (*p == '.' && ends_field (p[1]))
    return p + 1;

  if ((end = gv_scan_number (p + is_negative, cost)) == NULL || !ends_field (*end))
    {
      gv_fail_number (p + is_negative, error);
      return NULL;
    }
  if (*cost > G_MAXINT64 && self->dialect->wraps_negative_costs && !is_negative)
    {
      *cost = -*cost;
      is_negative = TRUE;
    }
  if (*cost > G_MAXINT64 && (is_negative || self->builder->profile->has_negative_costs))
    {
      gv_fail_overflow (error);
      return NULL;
    }
  if (!is_negative)
    return end;

  *cost = -*cost;
  return gv_calls_builder_allow_negative_costs (self->builder->calls, error) ? end : NULL;
}

static G_GNUC_NO_INLINE void
reorder_costs (const GvCallgrindReader *self, GvRecord *record)
{
  GvCost costs[GV_MAX_COLUMNS] = { 0 };

  for (guint i = 0; i < record->n_costs; i++)
    costs[self->column_of_event[i]] = record->costs[i];
  record->n_costs = self->builder->profile->n_columns;
  memcpy (record->costs, costs, record->n_costs * sizeof *costs);
}

/* Stops at the newline. All costs are ORed into @ceiling. */
STEP
read_costs (GvCallgrindReader *self, Layout layout, const char *p, GvRecord *record, guint64 *ceiling,
            GError **error)
{
  GvCost *cost = record->costs;
  const GvCost *last = cost + self->n_events;

  for (; *p != '\n'; *ceiling |= *cost++)
    {
      const char *end = G_LIKELY (*p == ' ' && cost < last) ? gv_scan_short_decimal (p + 1, cost) : NULL;

      if (G_LIKELY (end != NULL && (*end == ' ' || *end == '\n')))
        p = end;
      else if (*(p = gv_skip_blanks (p)) == '\n')
        break;
      else if (cost == last)
        return fail_malformed (error, _("This line has more costs than the “events:” line has names."));
      else if ((p = read_any_cost (self, p, cost, error)) == NULL)
        return NULL;
    }

  record->n_costs = (guint) (cost - record->costs);
  if (layout == LAYOUT_ANY && self->events_are_reordered)
    reorder_costs (self, record);
  return p;
}

const char *
gv_callgrind_read_costs (GvCallgrindReader *self, const char *p, GvRecord *record, GError **error)
{
  return read_costs (self, LAYOUT_ANY, p, record, &(guint64){ 0 }, error);
}

gboolean
gv_callgrind_flush_body (GvCallgrindReader *self, GError **error)
{
  GvCallgrindBody *body = &self->body;

  if (!body->holds_self)
    return TRUE;
  body->holds_self = FALSE;
  *gv_calls_builder_get_record (self->builder->calls) = body->held_self;
  return gv_calls_builder_add (self->builder->calls, G_MAXUINT64, error);
}

/* A self cost that includes the calls after it is held back until they have been taken off. */
static G_GNUC_NO_INLINE gboolean
add_inclusive_record (GvCallgrindReader *self, GError **error)
{
  GvCallgrindBody *body = &self->body;
  GvRecord *held = &body->held_self;
  GvRecord record = *gv_calls_builder_get_record (self->builder->calls);

  if (record.position.kind == GV_RECORD_SELF)
    {
      if (!gv_callgrind_flush_body (self, error))
        return FALSE;
      *held = record;
      body->holds_self = TRUE;
      return TRUE;
    }

  if (body->holds_self && held->position.function == body->function && held->n_costs > 0 &&
      record.n_costs > 0)
    held->costs[0] -= MIN (held->costs[0], record.costs[0]);
  return gv_calls_builder_add (self->builder->calls, G_MAXUINT64, error);
}

/* The record of the line or lines being read. The first opens the part. */
G_ALWAYS_INLINE static inline GvRecord *
get_record (GvCallgrindReader *self, GError **error)
{
  return G_LIKELY (self->part.is_open) || gv_callgrind_open_part (self, error)
             ? gv_calls_builder_get_record (self->builder->calls)
             : NULL;
}

static inline guint32
to_line (guint64 number)
{
  return number <= G_MAXINT32 ? (guint32) number : 0;
}

static inline gboolean
starts_cost_line (char c)
{
  return gv_is_digit (c) || c == '+' || c == '-' || c == '*';
}

/* Only self-cost lines move the base position. Calls and jumps are relative to it but leave it alone. */
STEP
read_cost_line (GvCallgrindReader *self, Layout layout, const char *p, GError **error)
{
  GvCallgrindBody *body = &self->body;
  GvRecord *record = get_record (self, error);
  GvBodyPosition position = body->base;
  guint64 ceiling = 0;

  if (G_UNLIKELY (record == NULL))
    return NULL;
  p = scan_position (self, layout, p, &position);
  if (G_UNLIKELY (p == NULL))
    return fail_malformed (error, _("This line does not start with a valid position."));

  if (body->function == GV_NONE)
    body->function =
        gv_callgrind_names_resolve (&self->names, body->spelling, body->function_file, body->object);
  record->position.address = position.address;
  record->position.function = body->function;
  record->position.file = body->file;
  record->position.line = to_line (position.line);
  record->position.kind = body->awaited;
  if (G_LIKELY (body->awaited == GV_RECORD_SELF))
    {
      body->base = position;
      record->position.target = record->position.target_line = 0;
      record->position.target_address = record->count = record->executed = 0;
    }
  else
    {
      ceiling = record->count;
      body->awaited = GV_RECORD_SELF;
    }

  if (G_UNLIKELY ((p = read_costs (self, layout, p, record, &ceiling, error)) == NULL))
    return NULL;
  if (layout == LAYOUT_ANY && self->dialect->self_includes_calls)
    return add_inclusive_record (self, error) ? p + 1 : NULL;
  if (G_UNLIKELY (!gv_calls_builder_add (self->builder->calls, ceiling, error)))
    return NULL;
  return layout != LAYOUT_ANY && starts_cost_line (p[1]) ? gv_callgrind_read_self_run (self, p + 1) : p + 1;
}

static const char *
fail_call_without_cost (GError **error)
{
  return fail_malformed (error, _("The call before this line has no line with its cost."));
}

/* Valgrind writes “TAKEN/EXECUTED”, and its manual says “EXECUTED TAKEN”. Sets no error. */
STEP
scan_second_count (const char *p, GvRecord *record)
{
  if (*p == '/')
    return gv_scan_number (p + 1, &record->executed);
  record->executed = record->count;
  return gv_scan_number (gv_skip_blanks (p), &record->count);
}

/* Reads “COUNT TARGET”. Producers write targets carelessly, so a bad one is unknown. */
STEP
read_transfer (GvCallgrindReader *self, Layout layout, const char *p, GvRecordKind kind, GError **error)
{
  GvCallgrindBody *body = &self->body;
  GvRecord *record = get_record (self, error);
  guint32 file = body->target_file != GV_NONE ? body->target_file : body->file;
  GvBodyPosition target = body->base;
  const char *end;

  if (G_UNLIKELY (record == NULL))
    return NULL;
  if (G_UNLIKELY (body->awaited == GV_RECORD_CALL))
    return fail_call_without_cost (error);

  end = gv_scan_number (p = gv_skip_blanks (p), &record->count);
  record->executed = 0;
  if (kind == GV_RECORD_BRANCH && end != NULL)
    end = scan_second_count (end, record);
  if (G_UNLIKELY (end == NULL || !ends_field (*end)))
    {
      gv_fail_number (p, error);
      return NULL;
    }

  if (G_UNLIKELY ((p = scan_position (self, layout, end + (*end == ' '), &target)) == NULL))
    {
      target = (GvBodyPosition){ 0 };
      p = end;
    }
  while (*p != '\n')
    p++;

  record->position.target = file;
  record->position.target_address = target.address;
  record->position.target_line = to_line (target.line);
  if (kind == GV_RECORD_CALL)
    {
      record->position.target =
          gv_callgrind_names_resolve (&self->names, body->target_spelling, file,
                                      body->target_object != GV_NONE ? body->target_object : body->object);
      body->has_callee = FALSE;
      self->header.has_calls = TRUE;
      if (G_UNLIKELY (self->dialect->counts_samples))
        record->count = 0;
    }

  body->target_file = body->target_object = GV_NONE;
  body->awaited = kind;
  return p + 1;
}

STEP
read_name (GvCallgrindReader *self, const char *p, GvNameTableKind kind, guint32 *name)
{
  return gv_callgrind_names_read (&self->names, kind, self->input, p, name);
}

STEP
read_function_file (GvCallgrindReader *self, const char *p)
{
  GvCallgrindBody *body = &self->body;

  p = read_name (self, p, GV_NAMES_FILES, &body->file);
  body->function_file = body->file;
  body->has_function_file = TRUE;
  /* Cachegrind may go on with the same function name in another file. */
  body->function = GV_NONE;
  return p;
}

STEP
read_function (GvCallgrindReader *self, const char *p, GError **error)
{
  GvCallgrindBody *body = &self->body;

  if (G_UNLIKELY (body->awaited == GV_RECORD_CALL))
    return fail_call_without_cost (error);

  /* lsprof writes “fi=” where it means “fl=”. */
  if (G_UNLIKELY (!body->has_function_file))
    body->function_file = body->file;
  body->file = body->function_file;
  body->function = GV_NONE;
  body->awaited = GV_RECORD_SELF;
  return read_name (self, p, GV_NAMES_FUNCTIONS, &body->spelling);
}

STEP
read_callee (GvCallgrindReader *self, const char *p)
{
  self->body.has_callee = TRUE;
  return read_name (self, p, GV_NAMES_FUNCTIONS, &self->body.target_spelling);
}

/* Steps over @key. The input is padded, so the comparison may run past its end. */
G_ALWAYS_INLINE static inline gboolean
take_key (const char **p, const char *key)
{
  if (memcmp (*p, key, strlen (key)) != 0)
    return FALSE;
  *p += strlen (key);
  return TRUE;
}

/* Returns @p if the line is not part of a body. */
static G_GNUC_NO_INLINE const char *
read_rare_line (GvCallgrindReader *self, const char *p, GError **error)
{
  GvCallgrindBody *body = &self->body;
  guint32 ignored;

  if (take_key (&p, "jcnd="))
    return read_transfer (self, LAYOUT_ANY, p, GV_RECORD_BRANCH, error);
  if (take_key (&p, "jump="))
    return read_transfer (self, LAYOUT_ANY, p, GV_RECORD_JUMP, error);
  if (take_key (&p, "fi=") || take_key (&p, "fe="))
    return read_name (self, p, GV_NAMES_FILES, &body->file);
  if (take_key (&p, "cob="))
    return read_name (self, p, GV_NAMES_OBJECTS, &body->target_object);
  if (take_key (&p, "ob="))
    {
      body->function = GV_NONE;
      return read_name (self, p, GV_NAMES_OBJECTS, &body->object);
    }
  if (take_key (&p, "jfi="))
    return read_name (self, p, GV_NAMES_FILES, &body->target_file);
  if (take_key (&p, "jfn=") || take_key (&p, "frfn="))
    return read_name (self, p, GV_NAMES_FUNCTIONS, &ignored);
  if (take_key (&p, "rcalls="))
    return read_transfer (self, LAYOUT_ANY, p, GV_RECORD_CALL, error);

  if (take_key (&p, "bb=") || take_key (&p, "ln=") || take_key (&p, "rec=") || *gv_skip_blanks (p) == '\n')
    return (const char *) memchr (p, '\n', self->input->lines_end - p) + 1;
  return p;
}

STEP
read_line (GvCallgrindReader *self, Layout layout, const char *p, GError **error)
{
  /* The digits, “+”, “-” and “*” all come before the letters. */
  if (*p <= '9')
    {
      if (G_LIKELY (starts_cost_line (*p)))
        return read_cost_line (self, layout, p, error);
      if (*p == '\n')
        return p + 1;
    }
  else if (*p == 'c')
    {
      if (take_key (&p, "cfn="))
        return read_callee (self, p);
      if (take_key (&p, "calls="))
        return read_transfer (self, layout, p, GV_RECORD_CALL, error);
      if (take_key (&p, "cfl=") || take_key (&p, "cfi="))
        return read_name (self, p, GV_NAMES_FILES, &self->body.target_file);
    }
  else if (take_key (&p, "fl="))
    return read_function_file (self, p);
  else if (take_key (&p, "fn="))
    return read_function (self, p, error);
  return read_rare_line (self, p, error);
}

/* A last line without its newline may be cut, unless the producer always ends so and it has its last cost. */
static gboolean
can_read_line (const GvCallgrindReader *self)
{
  const char *p = self->input->cursor;
  GvBodyPosition position = { 0 };

  return !self->input->is_unterminated ||
         (self->dialect->omits_last_newline && gv_is_digit (*p) &&
          (p = scan_position (self, LAYOUT_ANY, p, &position)) != NULL && gv_is_digit (*gv_skip_blanks (p)));
}

G_ALWAYS_INLINE static inline gboolean
read_lines (GvCallgrindReader *self, Layout layout, GError **error)
{
  GvInput *input = self->input;

  while (gv_input_has_line (input) && can_read_line (self))
    {
      const char *end = input->lines_end;
      const char *p = input->cursor;
      const char *next = p;

      for (; p < end && (next = read_line (self, layout, p, error)) != NULL && next != p; p = next)
        input->line++;
      input->cursor = p;
      if (p < end)
        return next != NULL;
    }
  return TRUE;
}

gboolean
gv_callgrind_read_body (GvCallgrindReader *self, GError **error)
{
  if (!self->has_position[GV_POSITION_LINE] || self->has_position[GV_POSITION_BLOCK] ||
      self->events_are_reordered || self->dialect->self_includes_calls)
    return read_lines (self, LAYOUT_ANY, error);
  return self->has_position[GV_POSITION_INSTR] ? read_lines (self, LAYOUT_INSTRUCTIONS, error)
                                               : read_lines (self, LAYOUT_LINES, error);
}
