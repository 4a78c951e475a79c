#include "config.h"

#include "formats/gv-callgrind-reader.h"

#include <glib/gi18n.h>

typedef enum
{
  LINE_READ,
  LINE_FAILED,
  LINE_FOREIGN
} LineResult;

void
gv_callgrind_reset_body (GvCallgrindReader *self)
{
  GvName unknown = { { .name = gv_strings_intern_text (self->builder->profile->strings, "???") }, GV_NONE };

  self->body = (GvCallgrindBody){
    .name = unknown, .function = GV_NONE, .target_object = GV_NONE, .target_file = GV_NONE
  };
  self->body.target_name = unknown;
}

static inline gboolean
ends_field (char c)
{
  return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

/* Returns the end of the position, or NULL if it is not valid. Missing fields keep the base. */
G_ALWAYS_INLINE static inline const char *
scan_position (const GvCallgrindReader *self, const char *p, guint64 *position)
{
  for (guint i = 0; i < self->n_positions; i++)
    {
      guint64 *field = &position[self->positions[i]];
      guint64 number;
      char first;

      p = gv_skip_blanks (p);
      first = *p;
      if (first == '*')
        p++;
      else if (first != '\n')
        {
          if (G_UNLIKELY ((p = gv_scan_number (p + (first == '+' || first == '-'), &number)) == NULL))
            return NULL;
          *field = first == '+' ? *field + number : first == '-' ? *field - number : number;
        }
    }
  return ends_field (*p) ? p : NULL;
}

/* Negative costs, the dots of old Cachegrind files, and mistakes. */
static G_GNUC_NO_INLINE const char *
read_unusual_cost (GvCallgrindReader *self, const char *p, GvCost *cost, GError **error)
{
  const char *end;

  *cost = 0;
  if (*p == '.' && ends_field (p[1]))
    return p + 1;

  if (*p != '-' || (end = gv_scan_number (p + 1, cost)) == NULL || !ends_field (*end))
    {
      gv_fail_number (p + (*p == '-'), error);
      return NULL;
    }
  if (*cost > G_MAXINT64)
    {
      gv_fail_overflow (error);
      return NULL;
    }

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

G_ALWAYS_INLINE static inline const char *
read_costs (GvCallgrindReader *self, const char *p, GvRecord *record, GError **error)
{
  guint n_costs = 0;

  for (; *(p = gv_skip_blanks (p)) != '\n'; n_costs++)
    {
      const char *end;

      if (G_UNLIKELY (n_costs == self->n_events))
        {
          gv_fail (error, GV_ERROR_MALFORMED,
                   _("This line has more costs than the “events:” line has names."));
          return NULL;
        }

      end = gv_scan_number (p, &record->costs[n_costs]);
      if (G_UNLIKELY (end == NULL || !ends_field (*end)))
        end = read_unusual_cost (self, p, &record->costs[n_costs], error);
      else if (G_UNLIKELY (record->costs[n_costs] > G_MAXINT64 &&
                           self->builder->profile->has_negative_costs) &&
               !gv_fail_overflow (error))
        end = NULL;
      if ((p = end) == NULL)
        return NULL;
    }

  record->n_costs = n_costs;
  if (G_UNLIKELY (self->events_are_reordered))
    reorder_costs (self, record);
  return p;
}

const char *
gv_callgrind_read_costs (GvCallgrindReader *self, const char *p, GvRecord *record, GError **error)
{
  return read_costs (self, p, record, error);
}

gboolean
gv_callgrind_flush_body (GvCallgrindReader *self, GError **error)
{
  GvCallgrindBody *body = &self->body;

  if (!body->holds_self)
    return TRUE;
  body->holds_self = FALSE;
  return gv_calls_builder_add (self->builder->calls, &body->held_self, error);
}

/* A self cost that includes the calls after it is held back until they have been taken off. */
static G_GNUC_NO_INLINE gboolean
add_inclusive_record (GvCallgrindReader *self, GError **error)
{
  GvCallgrindBody *body = &self->body;
  GvRecord *held = &body->held_self;

  if (body->record.place.kind == GV_RECORD_SELF)
    {
      if (!gv_callgrind_flush_body (self, error))
        return FALSE;
      *held = body->record;
      body->holds_self = TRUE;
      return TRUE;
    }

  if (body->holds_self && held->place.function == body->function && held->n_costs > 0 &&
      body->record.n_costs > 0)
    held->costs[0] -= MIN (held->costs[0], body->record.costs[0]);
  return gv_calls_builder_add (self->builder->calls, &body->record, error);
}

static inline guint32
to_line (guint64 number)
{
  return number <= G_MAXINT32 ? (guint32) number : 0;
}

/* Only self-cost lines move the base: calls and jumps are relative to it but leave it alone. */
G_ALWAYS_INLINE static inline gboolean
read_cost_line (GvCallgrindReader *self, const char *p, GError **error)
{
  GvCallgrindBody *body = &self->body;
  GvRecord *record = &body->record;
  guint64 copy[GV_N_POSITIONS];
  guint64 *position = body->base;

  if (G_UNLIKELY (!self->part.is_open) && !gv_callgrind_open_part (self, error))
    return FALSE;

  if (body->awaited != GV_RECORD_SELF)
    position = memcpy (copy, body->base, sizeof copy);
  else
    {
      record->place.target = record->place.target_line = 0;
      record->place.target_address = record->count = record->executed = 0;
    }

  if ((p = scan_position (self, p, position)) == NULL)
    return gv_fail (error, GV_ERROR_MALFORMED, _("This line does not start with a valid position."));
  if ((p = read_costs (self, p, record, error)) == NULL)
    return FALSE;
  self->input->cursor = p + 1;

  if (body->function == GV_NONE)
    body->function = gv_name_resolve (&body->name, self->builder, body->function_file, body->object);
  record->place.address = position[GV_POSITION_INSTR];
  record->place.function = body->function;
  record->place.file = body->file;
  record->place.line = to_line (position[GV_POSITION_LINE]);
  record->place.kind = body->awaited;
  body->awaited = GV_RECORD_SELF;

  if (G_UNLIKELY (self->dialect->self_includes_calls))
    return add_inclusive_record (self, error);
  return gv_calls_builder_add (self->builder->calls, record, error);
}

/* Reads “COUNT TARGET”; a branch has two counts. Producers write targets carelessly, so a bad one is unknown.
 */
G_ALWAYS_INLINE static inline gboolean
read_transfer (GvCallgrindReader *self, const char *p, GvRecordKind kind, GError **error)
{
  GvCallgrindBody *body = &self->body;
  GvRecord *record = &body->record;
  guint32 file = body->target_file != GV_NONE ? body->target_file : body->file;
  guint64 target[GV_N_POSITIONS];
  const char *end = gv_scan_number (p = gv_skip_blanks (p), &record->count);

  if (G_UNLIKELY (body->awaited == GV_RECORD_CALL))
    return gv_fail (error, GV_ERROR_MALFORMED, _("The call before this line has no line with its cost."));

  record->executed = 0;
  if (end != NULL && kind == GV_RECORD_BRANCH)
    {
      gboolean is_taken_first = *end == '/';

      end = gv_scan_number (p = gv_skip_blanks (end + is_taken_first), &record->executed);
      if (!is_taken_first)
        {
          guint64 taken = record->executed;

          record->executed = record->count;
          record->count = taken;
        }
    }
  if (end == NULL || !ends_field (*end))
    return gv_fail_number (p, error);

  if ((p = scan_position (self, end, memcpy (target, body->base, sizeof target))) == NULL)
    memset (target, 0, sizeof target);
  for (p = p != NULL ? p : end; *p != '\n';)
    p++;
  self->input->cursor = p + 1;

  record->place.target = file;
  record->place.target_address = target[GV_POSITION_INSTR];
  record->place.target_line = to_line (target[GV_POSITION_LINE]);
  if (kind == GV_RECORD_CALL)
    {
      record->place.target =
          gv_name_resolve (&body->target_name, self->builder, file,
                           body->target_object != GV_NONE ? body->target_object : body->object);
      record->count = self->dialect->counts_samples ? 0 : record->count;
      body->has_calls = TRUE;
    }

  body->target_file = body->target_object = GV_NONE;
  body->awaited = kind;
  return TRUE;
}

G_ALWAYS_INLINE static inline guint32
read_string (GvCallgrindReader *self, GvNameTableKind kind, const char *p)
{
  return gv_callgrind_names_read (&self->names, kind, self->input, p)->function.name;
}

G_ALWAYS_INLINE static inline GvName
read_function_name (GvCallgrindReader *self, const char *p, guint32 file, guint32 object)
{
  GvName *name = gv_callgrind_names_read (&self->names, GV_NAMES_FUNCTIONS, self->input, p);

  /* Resolving a name in its table lets it remember the function. Only a name that comes round
   * again gains from that, and one that is merely listed would leave a function without costs behind. */
  if (name->is_repeated)
    gv_name_resolve (name, self->builder, file, object);
  name->is_repeated = TRUE;
  return *name;
}

static inline void
read_function (GvCallgrindReader *self, const char *p)
{
  GvCallgrindBody *body = &self->body;

  /* lsprof writes “fi=” where it means “fl=”. */
  if (!body->has_function_file)
    body->function_file = body->file;
  body->file = body->function_file;
  body->name = read_function_name (self, p, body->function_file, body->object);
  body->function = GV_NONE;
}

/* Steps over @key. The input ends in a newline, which no key holds, so this cannot run past it. */
G_ALWAYS_INLINE static inline gboolean
take_key (const char **p, const char *key)
{
  gsize length = strlen (key);

#pragma GCC unroll 8
  for (gsize i = 0; i < length; i++)
    if ((*p)[i] != key[i])
      return FALSE;
  *p += length;
  return TRUE;
}

static inline LineResult
to_result (gboolean succeeded)
{
  return succeeded ? LINE_READ : LINE_FAILED;
}

static G_GNUC_NO_INLINE LineResult
read_rare_line (GvCallgrindReader *self, const char *p, GError **error)
{
  GvCallgrindBody *body = &self->body;

  if (take_key (&p, "jcnd="))
    return to_result (read_transfer (self, p, GV_RECORD_BRANCH, error));
  if (take_key (&p, "jump="))
    return to_result (read_transfer (self, p, GV_RECORD_JUMP, error));
  if (take_key (&p, "rcalls="))
    return to_result (read_transfer (self, p, GV_RECORD_CALL, error));

  if (take_key (&p, "fi=") || take_key (&p, "fe="))
    body->file = read_string (self, GV_NAMES_FILES, p);
  else if (take_key (&p, "ob="))
    body->object = read_string (self, GV_NAMES_OBJECTS, p);
  else if (take_key (&p, "cob="))
    body->target_object = read_string (self, GV_NAMES_OBJECTS, p);
  else if (take_key (&p, "jfi="))
    body->target_file = read_string (self, GV_NAMES_FILES, p);
  else if (take_key (&p, "jfn=") || take_key (&p, "frfn="))
    read_string (self, GV_NAMES_FUNCTIONS, p);
  else if (take_key (&p, "bb=") || take_key (&p, "ln=") || take_key (&p, "rec=") ||
           *gv_skip_blanks (p) == '\n')
    gv_input_take_rest (self->input, p);
  else
    return LINE_FOREIGN;
  return LINE_READ;
}

G_ALWAYS_INLINE static inline LineResult
read_line (GvCallgrindReader *self, const char *p, GError **error)
{
  GvCallgrindBody *body = &self->body;

  if (gv_is_digit (*p) || *p == '+' || *p == '-' || *p == '*')
    return to_result (read_cost_line (self, p, error));

  if (*p == '\n')
    self->input->cursor = p + 1;
  else if (take_key (&p, "fl="))
    {
      body->file = body->function_file = read_string (self, GV_NAMES_FILES, p);
      body->has_function_file = TRUE;
      /* Cachegrind may go on with the same function name in another file. */
      body->function = GV_NONE;
    }
  else if (take_key (&p, "fn="))
    {
      if (G_UNLIKELY (body->awaited == GV_RECORD_CALL))
        return to_result (
            gv_fail (error, GV_ERROR_MALFORMED, _("The call before this line has no line with its cost.")));
      body->awaited = GV_RECORD_SELF;
      read_function (self, p);
    }
  else if (take_key (&p, "cfl=") || take_key (&p, "cfi="))
    body->target_file = read_string (self, GV_NAMES_FILES, p);
  else if (take_key (&p, "cfn="))
    body->target_name =
        read_function_name (self, p, body->target_file != GV_NONE ? body->target_file : body->file,
                            body->target_object != GV_NONE ? body->target_object : body->object);
  else if (take_key (&p, "calls="))
    return to_result (read_transfer (self, p, GV_RECORD_CALL, error));
  else
    return read_rare_line (self, p, error);
  return LINE_READ;
}

gboolean
gv_callgrind_read_body (GvCallgrindReader *self, GError **error)
{
  GvInput *input = self->input;

  while (gv_input_has_line (input) && G_LIKELY (!input->is_unterminated || self->dialect->omits_last_newline))
    {
      LineResult result = read_line (self, input->cursor, error);

      if (G_UNLIKELY (result != LINE_READ))
        return result == LINE_FOREIGN;
      input->line++;
    }
  return TRUE;
}
