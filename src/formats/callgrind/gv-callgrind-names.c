/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/callgrind/gv-callgrind-names.h"

#include <glib/gi18n.h>

/* The array of small IDs may have this many slots for each definition, and this many to start with. */
#define DENSE_IDS_PER_DEFINITION 32
#define DENSE_IDS_AT_FIRST 256

void
gv_callgrind_names_begin_file (GvCallgrindNames *self)
{
  for (int kind = 0; kind < GV_N_NAME_TABLES; kind++)
    {
      gv_array_clear (&self->tables[kind].dense);
      gv_index_clear (&self->tables[kind].sparse_ids);
      gv_array_clear (&self->tables[kind].sparse);
      self->tables[kind].n_definitions = 0;
    }
  gv_array_clear (&self->spellings);
  gv_index_clear (&self->literals);
  gv_array_clear (&self->spelling_of_literal);
  self->last_listed = GV_NONE;
}

void
gv_callgrind_names_clear (GvCallgrindNames *self)
{
  gv_callgrind_names_begin_file (self);
  gv_index_clear (&self->caller_lists);
  gv_array_clear (&self->context_of_list);
  gv_array_clear (&self->pieces);
}

static void
define (GvNameTable *table, guint64 id, guint32 name)
{
  guint32 index;

  if (id < DENSE_IDS_AT_FIRST + DENSE_IDS_PER_DEFINITION * table->n_definitions)
    {
      while (table->dense.len <= id)
        gv_array_push (&table->dense, GV_NONE);
      table->dense.data[id] = name;
    }
  else if ((index = gv_index_intern (&table->sparse_ids, &id)) == table->sparse.len)
    gv_array_push (&table->sparse, name);
  else
    table->sparse.data[index] = name;
}

static guint32
look_up (const GvNameTable *table, guint64 id)
{
  guint32 index;

  if (id < table->dense.len && table->dense.data[id] != GV_NONE)
    return table->dense.data[id];
  index = gv_index_lookup (&table->sparse_ids, &id);
  return index != GV_NONE ? table->sparse.data[index] : GV_NONE;
}

static gboolean
take_id (GvText *text, guint64 *id)
{
  const char *end =
      text->start < text->end && *text->start == '(' ? gv_scan_decimal (text->start + 1, id) : NULL;

  if (end == NULL || *end != ')')
    return FALSE;
  text->start = end + 1;
  return TRUE;
}

static guint32
intern_text (GvCallgrindNames *self, GvText text)
{
  return gv_strings_intern (self->builder->profile->strings, text.start, gv_text_get_length (text));
}

/* Apostrophes also occur within names: Rust's “&'a T” and “f<'x'>”, or “::'lambda'()”. */
static gboolean
is_separator (const char *p, const char *end)
{
  guint64 level;

  if (gv_scan_decimal (p + 1, &level) == end)
    return TRUE;
  return strchr ("<&:(,+ ", p[-1]) == NULL && strchr (">, ", p[1]) == NULL && !(p[1] == '(' && p[2] == ')');
}

static const char *
find_separator (GvText text)
{
  for (const char *p = text.start; p + 2 < text.end && (p = memchr (p + 1, '\'', text.end - p - 2)) != NULL;)
    if (is_separator (p, text.end))
      return p;
  return text.end;
}

/* With --compress-mangled a piece is the ID of a name. */
static guint32
read_piece (GvCallgrindNames *self, GvText text)
{
  GvText rest = text;
  guint32 spelling;
  guint64 id;

  if (take_id (&rest, &id) && rest.start == rest.end &&
      (spelling = look_up (&self->tables[GV_NAMES_FUNCTIONS], id)) != GV_NONE)
    return self->spellings.data[spelling].last.name;
  return intern_text (self, text);
}

/* Takes the piece at the start of @text, and the separator after it. */
static GvText
take_piece (GvText *text)
{
  GvText piece = { text->start, find_separator (*text) };

  text->start = MIN (piece.end + 1, text->end);
  return piece;
}

/* Many functions have the same callers, so a list is known by the hash of its text. One with IDs goes by what
 * they stand for, which can change. */
static guint32
read_callers (GvCallgrindNames *self, GvText text)
{
  guint64 hash = gv_hash_bytes (0, text.start, gv_text_get_length (text));
  guint32 list = gv_index_lookup (&self->caller_lists, &hash);
  gboolean has_ids = FALSE;

  if (list != GV_NONE)
    return self->context_of_list.data[list];

  for (self->pieces.len = 0; text.start < text.end;)
    {
      has_ids |= text.start[0] == '(' && gv_is_digit (text.start[1]);
      gv_array_push (&self->pieces, read_piece (self, take_piece (&text)));
    }
  if (has_ids)
    hash = gv_hash_bytes (1, self->pieces.data, self->pieces.len * sizeof *self->pieces.data);

  if ((list = gv_index_intern (&self->caller_lists, &hash)) == self->context_of_list.len)
    gv_array_push (&self->context_of_list, gv_builder_add_context (self->builder, &self->pieces));
  return self->context_of_list.data[list];
}

/* Reads “name'level'caller'caller”, where all but the name may be missing. */
static GvFunction
read_suffixed_name (GvCallgrindNames *self, GvText text)
{
  GvFunction function = { .name = read_piece (self, take_piece (&text)) };

  while (text.start < text.end && gv_is_digit (*text.start))
    {
      GvText rest = text;
      GvText piece = take_piece (&rest);
      guint64 level;

      if (gv_scan_decimal (piece.start, &level) != piece.end)
        break;
      function.flags = GV_FUNCTION_NESTED;
      text = rest;
    }
  if (text.start < text.end)
    function.context = read_callers (self, text);
  return function;
}

static guint32
read_path (GvCallgrindNames *self, GvText text)
{
  return gv_text_equals (text, "???") || gv_text_equals (text, "UnknownFile???") ? 0
                                                                                 : intern_text (self, text);
}

static GvFunction
read_function (GvCallgrindNames *self, GvText text)
{
  /* Valgrind's execution trees spell out what its other files call “???”. */
  if (G_UNLIKELY (gv_text_equals (text, "UnknownFn???")))
    gv_text_skip (&text, "UnknownFn");
  return self->has_suffixes ? read_suffixed_name (self, text)
                            : (GvFunction){ .name = intern_text (self, text) };
}

static guint32
add_spelling (GvCallgrindNames *self, GvFunction function)
{
  function.file = function.object = GV_NONE;
  gv_array_push (&self->spellings, (GvSpelling){ function, GV_NONE });
  return (guint32) self->spellings.len - 1;
}

static guint32
intern_spelling (GvCallgrindNames *self, GvFunction function)
{
  guint32 literal = gv_index_intern (&self->literals, &function);

  if (literal == self->spelling_of_literal.len)
    gv_array_push (&self->spelling_of_literal, add_spelling (self, function));
  return self->spelling_of_literal.data[literal];
}

/* Some producers define an ID at every use, which must not take memory each time. */
static guint32
read_spelling (GvCallgrindNames *self, guint64 id, GvText text)
{
  const GvNameTable *table = &self->tables[GV_NAMES_FUNCTIONS];
  GvFunction function;

  /* IDs come in no order, so this fetch from memory can run while the text is read. */
  if (id < table->dense.len)
    __builtin_prefetch (&table->dense.data[id]);
  function = read_function (self, text);
  return look_up (table, id) == GV_NONE ? add_spelling (self, function) : intern_spelling (self, function);
}

static G_GNUC_NO_INLINE void
warn_of_undefined_id (GvCallgrindNames *self, GvText id)
{
  g_autofree char *excerpt = NULL;

  if (self->has_undefined_id)
    return;
  self->has_undefined_id = TRUE;
  excerpt = gv_text_dup_excerpt (id);
  gv_builder_warn (self->builder, _("The file contradicts itself: it uses names that it has not defined, such as “%s”. Their costs are shown under these numbers."),
                                     excerpt);
}

guint32
gv_callgrind_names_read_text (GvCallgrindNames *self, GvNameTableKind kind, GvText text)
{
  GvText whole = gv_text_trim (text);
  guint32 name;
  guint64 id;

  text = whole;
  if (!take_id (&text, &id))
    return kind == GV_NAMES_FUNCTIONS ? intern_spelling (self, read_function (self, whole))
                                      : read_path (self, whole);

  text = gv_text_trim (text);
  if (text.start == text.end && (name = look_up (&self->tables[kind], id)) != GV_NONE)
    return name;

  /* An ID that was never defined serves as its own name. */
  if (text.start == text.end)
    {
      text = whole;
      warn_of_undefined_id (self, whole);
    }
  if (kind == GV_NAMES_FUNCTIONS)
    name = read_spelling (self, id, text);
  else
    name = read_path (self, text);
  self->tables[kind].n_definitions += look_up (&self->tables[kind], id) == GV_NONE;
  if (kind == GV_NAMES_FUNCTIONS && text.start != whole.start)
    self->last_listed = name;
  define (&self->tables[kind], id, name);
  return name;
}

void
gv_callgrind_names_bind (GvCallgrindNames *self, GvSpelling *spelling, guint32 file, guint32 object)
{
  spelling->last.file = file;
  spelling->last.object = object;
  spelling->function = gv_builder_intern_function (self->builder, &spelling->last);
}
