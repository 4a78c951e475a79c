#include "formats/gv-callgrind-names.h"

#include "core/gv-calls-builder.h"
#include "core/gv-name.h"

#define AMBIGUOUS (GV_NONE - 1)

void
gv_callgrind_names_clear (GvCallgrindNames *self)
{
  for (int kind = 0; kind < GV_N_NAME_TABLES; kind++)
    {
      gv_index_clear (&self->tables[kind].ids);
      gv_array_clear (&self->tables[kind].names);
    }
  gv_array_clear (&self->pieces);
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

static GvName
make_plain_name (GvCallgrindNames *self, GvText text)
{
  return (GvName){ { .name = gv_strings_intern (self->builder->profile->strings, text.start,
                                                gv_text_get_length (text)) },
                   GV_NONE };
}

/* Apostrophes also occur within names: Rust's “&'a T” and “f<'x'>”, or “::'lambda'()”. */
static const char *
find_separator (GvText text)
{
  for (const char *p = text.start; p + 2 < text.end && (p = memchr (p + 1, '\'', text.end - p - 2)) != NULL;)
    if (strchr ("<&:(,+ ", p[-1]) == NULL && strchr (">, ", p[1]) == NULL && !(p[1] == '(' && p[2] == ')'))
      return p;
  return text.end;
}

/* With --compress-mangled a piece is the ID of a name. */
static GvName
read_piece (GvCallgrindNames *self, GvText text)
{
  const GvNameTable *table = &self->tables[GV_NAMES_FUNCTIONS];
  GvText rest = text;
  guint32 index;
  guint64 id;

  if (take_id (&rest, &id) && rest.start == rest.end &&
      (index = gv_index_lookup (&table->ids, &id)) != GV_NONE)
    return table->names.data[index];
  return make_plain_name (self, text);
}

/* Reads “name'level'caller'caller”, where all but the name may be missing. */
static GvName
make_suffixed_name (GvCallgrindNames *self, GvText text)
{
  GvName name = { .function_id = GV_NONE };

  self->pieces.len = 0;
  for (gboolean is_last = FALSE; !is_last;)
    {
      GvText piece = { text.start, find_separator (text) };
      guint64 level;

      if (self->pieces.len == 1 && gv_scan_decimal (piece.start, &level) == piece.end)
        name.function.flags = GV_FUNCTION_NESTED;
      else
        gv_array_push (&self->pieces, read_piece (self, piece));
      is_last = piece.end == text.end;
      text.start = piece.end + 1;
    }

  name.function.name = self->pieces.data[0].function.name;
  for (gsize i = self->pieces.len - 1; i > 0; i--)
    name.function.context =
        gv_builder_intern_context (self->builder, self->pieces.data[i].function.name, name.function.context);
  self->builder->profile->calls.has_levels |= name.function.flags != 0;
  return name;
}

static GvName
make_name (GvCallgrindNames *self, GvNameTableKind kind, GvText text)
{
  if (kind != GV_NAMES_FUNCTIONS && gv_text_equals (text, "???"))
    text.end = text.start;
  return kind == GV_NAMES_FUNCTIONS && self->has_suffixes ? make_suffixed_name (self, text)
                                                          : make_plain_name (self, text);
}

GvName *
gv_callgrind_names_read_slowly (GvCallgrindNames *self, GvNameTableKind kind, GvText text)
{
  GvNameTable *table = &self->tables[kind];
  GvText whole = gv_text_trim (text);
  GvName name;
  guint32 index;
  guint64 id;

  text = whole;
  if (!take_id (&text, &id))
    {
      self->literal = make_name (self, kind, whole);
      return &self->literal;
    }

  text = gv_text_trim (text);
  index = gv_index_lookup (&table->ids, &id);
  if (text.start == text.end && index != GV_NONE)
    return &table->names.data[index];

  /* An ID that was never defined serves as its own name. */
  name = text.start < text.end ? make_name (self, kind, text) : make_plain_name (self, whole);
  index = gv_index_intern (&table->ids, &id);
  if (index == table->names.len)
    gv_array_extend (&table->names, 1);
  table->names.data[index] = name;
  return &table->names.data[index];
}

typedef struct
{
  guint32 name;
  guint32 file_base; /* GV_NONE matches any file */
} Spelling;

typedef struct
{
  GvIndex spellings;
  GvIds functions;
} Candidates;

static void
offer (Candidates *candidates, Spelling spelling, guint32 function)
{
  guint32 index = gv_index_intern (&candidates->spellings, &spelling);

  if (index == candidates->functions.len)
    gv_array_push (&candidates->functions, function);
  else
    candidates->functions.data[index] = AMBIGUOUS;
}

static Spelling
spell (GvProfile *profile, guint32 function)
{
  const GvFunction *info = gv_profile_get_function (profile, function);
  const char *name = gv_profile_get_string (profile, info->name);
  const char *counter = g_strrstr (name, " [");
  Spelling spelling = { info->name, gv_strings_intern_text (
                                        profile->strings,
                                        gv_path_get_base (gv_profile_get_string (profile, info->file))) };

  /* pprof numbers callees of one name: “f [1/2]”. */
  if (counter != NULL && strchr (counter, '/') != NULL &&
      g_str_equal (counter + 2 + strspn (counter + 2, "0123456789/"), "]"))
    spelling.name = gv_strings_intern (profile->strings, name, counter - name);
  return spelling;
}

void
gv_callgrind_bind_callees (GvBuilder *builder)
{
  GvProfile *profile = builder->profile;
  Candidates candidates = { 0 };

  for (guint32 function = 0; function < profile->functions.len; function++)
    if (gv_calls_builder_is_defined (builder->calls, function))
      {
        Spelling spelling = spell (profile, function);

        offer (&candidates, spelling, function);
        offer (&candidates, (Spelling){ spelling.name, GV_NONE }, function);
      }

  for (guint32 function = 0; function < profile->functions.len; function++)
    if (function != GV_SYSTEM_CODE && !gv_calls_builder_is_defined (builder->calls, function))
      {
        Spelling spelling = spell (profile, function);
        guint32 index = gv_index_lookup (&candidates.spellings, &spelling);

        spelling.file_base = GV_NONE;
        if (index == GV_NONE)
          index = gv_index_lookup (&candidates.spellings, &spelling);
        if (index != GV_NONE && candidates.functions.data[index] != AMBIGUOUS)
          gv_calls_builder_redirect (builder->calls, function, candidates.functions.data[index]);
      }

  gv_index_clear (&candidates.spellings);
  gv_array_clear (&candidates.functions);
}
