/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-outline.h"

#include "core/names/gv-name.h"

#define HEX_DIGITS "0123456789abcdef"
#define RUST_HASH_DIGITS 16
#define MAX_TAG_BYTES 80
#define DEDUCED_TYPE "decltype(auto) "
#define ANONYMOUS "(anonymous namespace)::"

typedef struct
{
  GvOutline *outline;
  GString *text;
  gsize n_open_owners;     /* the “<” that a Rust name starts with */
  gboolean has_parameters; /* if so it is a signature, and may start with a return type */
  gsize start;             /* where the name starts in the text, if it does */
} Reader;

static gboolean
ends_with_scope (const GString *text)
{
  return text->len >= 2 && gv_starts_with (text->str + text->len - 2, "::");
}

/* The length of the tag at @text, such as “[abi:cxx11]”, or 0. */
static gsize
match_tag (const char *text, const char *opening)
{
  const char *end = gv_starts_with (text, opening) ? memchr (text, ']', strnlen (text, MAX_TAG_BYTES)) : NULL;

  return end != NULL ? end + 1 - text : 0;
}

/* The length of “.isra.0”, “.cold” or the like at @text, or 0. */
static gsize
match_compiler_suffix (const char *text)
{
  static const char *const suffixes[] = { ".isra",     ".constprop",  ".part",  ".cold",        ".llvm",
                                          ".lto_priv", ".localalias", ".clone", ".specialized", ".__uniq" };

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    {
      gsize length = strlen (suffixes[i]);
      gsize digits;

      if (strncmp (text, suffixes[i], length) != 0 || gv_is_word_character (text[length]))
        continue;
      digits = text[length] == '.' ? strspn (text + length + 1, "0123456789ABCDEF") : 0;
      if (digits > 0)
        return length + 1 + digits;
      if (g_str_equal (suffixes[i], ".cold") || g_str_equal (suffixes[i], ".localalias"))
        return length;
    }
  return 0;
}

/* “::h0123456789abcdef”, “.llvm.123”, or the end of “std[e28293b1aa0f68bd]”. */
gsize
gv_match_hash (const char *text)
{
  gsize digits;

  if (text[0] == '.')
    return gv_starts_with (text, ".llvm.") ? match_compiler_suffix (text) : 0;
  if (text[0] == '[')
    {
      digits = strspn (text + 1, HEX_DIGITS);
      return digits > RUST_HASH_DIGITS / 2 && gv_starts_with (text + 1 + digits, "]::") ? digits + 2 : 0;
    }
  if (gv_starts_with (text, "::h") && strspn (text + 3, HEX_DIGITS) == RUST_HASH_DIGITS &&
      !gv_is_word_character (text[3 + RUST_HASH_DIGITS]))
    return 3 + RUST_HASH_DIGITS;
  return 0;
}

gsize
gv_match_build_detail (const char *text)
{
  if (text[0] == '.')
    return match_compiler_suffix (text);
  if (text[0] == '@' && (text[1] == '@' || g_ascii_isupper (text[1])))
    return strspn (text, "@ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");
  if (text[0] == ' ')
    return match_tag (text, " [clone ");
  return gv_match_hash (text);
}

const char *
gv_skip_group (const char *text)
{
  const char *brackets = *text == '<' ? "<>" : *text == '(' ? "()" : "{}";
  gsize depth = 0;

  for (; (text = strpbrk (text, brackets)) != NULL; text++)
    {
      if (*text == brackets[0])
        depth++;
      else if (!(*text == '>' && text[-1] == '-') && --depth == 0)
        return text + 1;
    }
  return NULL;
}

/* Returns @end. */
static const char *
add_detail (GvOutline *self, GvDetailKind kind, const char *start, const char *end)
{
  if (start < end && self->n_details < GV_MAX_DETAILS)
    self->details[self->n_details++] = (GvDetail){ kind, start, end, self->text->len };
  return end;
}

static const char *
copy (Reader *self, const char *start, const char *end)
{
  g_string_append_len (self->text, start, end - start);
  return end;
}

/* Copies “operator<<”, “operator()” or “operator new”, whose brackets and spaces mean nothing. */
static const char *
copy_operator (GString *result, const char *text)
{
  const char *end = text + strlen ("operator");

  if (gv_starts_with (end, "()"))
    end += 2;
  else if (*end == ' ')
    end += strcspn (end, "(<");
  else if (*end == '<')
    end += MIN (strspn (end, "<="), 3) + gv_starts_with (end, "<=>");
  else
    end += strspn (end, "+-*/%^&|~!=>,[]");

  g_string_append_len (result, text, end - text);
  return gv_starts_with (end, " <") ? end + 1 : end;
}

/* The end of a Rust type or trait at @text: the bracket that closes its owner or, if it @stops_at_trait, an
 * “ as ” before that. NULL if there is none. */
static const char *
skip_rust_type (const char *text, gboolean stops_at_trait)
{
  while (text != NULL && (text = strpbrk (text, "<> ")) != NULL)
    {
      if ((*text == '>' && text[-1] != '-') || (stops_at_trait && gv_starts_with (text, " as ")))
        return text;
      text = *text == '<' ? gv_skip_group (text) : text + 1;
    }
  return NULL;
}

/* Rust's “<Type as Trait>::method” belongs to the type, or to the trait if the type has no path: a parameter,
 * a number, a slice or a tuple. */
static const char *
read_rust_owner (Reader *self, const char *name)
{
  static const char *const keywords[] = { "mut ", "const ", "dyn " };
  const char *end = gv_skip_group (name);
  const char *start = name + strspn (name, "<");
  const char *type = start + strspn (start, "&*");

  if (end == NULL || !gv_starts_with (end, "::"))
    return NULL;

  self->n_open_owners = start - name;
  for (gsize i = 0; i < G_N_ELEMENTS (keywords); i++)
    type += gv_starts_with (type, keywords[i]) ? strlen (keywords[i]) : 0;
  end = gv_skip_word (type);
  if (end > type && (gv_starts_with (end, "::") || gv_match_hash (end) > 0))
    return add_detail (self->outline, GV_DETAIL_WORD, start, type);

  if ((end = skip_rust_type (type, TRUE)) == NULL)
    return NULL;
  if (*end == '>')
    return copy (self, type, end);
  return add_detail (self->outline, GV_DETAIL_ASIDE, start, end) + strlen (" as ");
}

static const char *
read_rust_trait (Reader *self, const char *text)
{
  const char *end = skip_rust_type (text, FALSE);

  return end != NULL ? add_detail (self->outline, GV_DETAIL_ASIDE,
                                   text + (gv_starts_with (text, " as ") ? 4 : 1), end)
                     : NULL;
}

/* Rust's derive macros hide their code in a constant without a name: “shop::_::<impl Trait for shop::Order>”.
 * The type takes its place. Returns whether the group from @text to @end is such a one. */
static gboolean
read_derived_impl (Reader *self, const char *text, const char *end)
{
  const char *path;
  const char *type;

  if (!gv_starts_with (text, "<impl ") || self->text->len < 5 ||
      !g_str_equal (self->text->str + self->text->len - 5, "::_::") ||
      (path = g_strrstr_len (text, end - text, " for ")) == NULL)
    return FALSE;

  for (type = path + strlen (" for "); gv_starts_with (gv_skip_word (type), "::");)
    type = gv_skip_word (type) + 2;
  if (gv_skip_word (type) == type)
    return FALSE;

  g_string_truncate (self->text, self->text->len - strlen ("_::"));
  copy (self, type, gv_skip_word (type));
  add_detail (self->outline, GV_DETAIL_ASIDE, text + strlen ("<impl "), end - 1);
  return TRUE;
}

static const char *
read_group (Reader *self, const char *text)
{
  const char *end = gv_skip_group (text);
  char before = self->text->str[self->text->len - 1];

  if (end == NULL || read_derived_impl (self, text, end))
    return end;

  /* Not arguments, but words of the name: “block in <main>”, “f.<locals>.g”, “main.(*Server).Run”. */
  if (before == '.' || (before == ' ' && !self->has_parameters))
    return copy (self, text, end);

  self->has_parameters |= *text == '(';
  if (ends_with_scope (self->text))
    g_string_truncate (self->text, self->text->len - 2);
  return add_detail (self->outline, GV_DETAIL_GROUP, text, end);
}

/* Hashes say nothing to a reader, so they are no details. */
static const char *
read_build_detail (Reader *self, const char *text, gsize length)
{
  if (*text == ' ')
    add_detail (self->outline, GV_DETAIL_WORD, text + strlen (" [clone "), text + length - 1);
  else if (gv_match_hash (text) == 0)
    add_detail (self->outline, GV_DETAIL_WORD, text, text + length);
  return text + length;
}

/* Reads the word, group or character at @text. Returns what follows, or NULL if the name makes no sense. */
static const char *
read_piece (Reader *self, const char *text, gboolean has_brackets)
{
  const char *word_end = gv_skip_word (text);
  gsize length;

  if (has_brackets && word_end == text + strlen ("operator") && gv_starts_with (text, "operator") &&
      self->n_open_owners == 0)
    return copy_operator (self->text, text);
  if (word_end > text)
    return copy (self, text, word_end);
  if ((length = gv_match_build_detail (text)) > 0)
    return read_build_detail (self, text, length);
  if (gv_starts_with (text, "::"))
    return copy (self, text, text + 2);
  if (!has_brackets)
    return copy (self, text, text + 1);

  if (self->n_open_owners > 0 && *text == ' ')
    return read_rust_trait (self, text);
  if (self->n_open_owners > 0 && *text == '>')
    {
      self->n_open_owners--;
      return text + 1;
    }
  if (gv_starts_with (text, ANONYMOUS))
    return text + strlen (ANONYMOUS);
  if ((length = match_tag (text, "[abi:")) > 0)
    return text + length;
  if (gv_starts_with (text, " const") && !gv_is_word_character (text[strlen (" const")]))
    return add_detail (self->outline, GV_DETAIL_WORD, text, text + strlen (" const"));
  if (self->text->len > 0 && (*text == '<' || *text == '('))
    return read_group (self, text);

  if (*text == ' ' && !self->has_parameters)
    self->start = self->text->len + 1;
  return copy (self, text, text + 1);
}

static void
drop_return_type (GvOutline *self, gsize length)
{
  guint n_kept = 0;

  g_string_erase (self->text, 0, (gssize) length);
  for (guint i = 0; i < self->n_details; i++)
    if (self->details[i].offset >= length)
      {
        self->details[n_kept] = self->details[i];
        self->details[n_kept++].offset -= length;
      }
  self->n_details = n_kept;
}

static gboolean
read_name (GvOutline *self, const char *name, gboolean has_brackets)
{
  const char *text = name + (gv_starts_with (name, DEDUCED_TYPE) ? strlen (DEDUCED_TYPE) : 0);
  const char *thunk;
  Reader reader = { self, g_string_truncate (self->text, 0) };

  self->n_details = 0;
  if (has_brackets && *text == '<')
    text = read_rust_owner (&reader, text);
  while (text != NULL && *text != '\0')
    text = read_piece (&reader, text, has_brackets);

  /* Only a C++ signature starts with a return type; elsewhere a space is part of the name. */
  if (reader.has_parameters)
    drop_return_type (self, reader.start);
  if (reader.start > 0 && (thunk = strstr (name, " thunk to ")) != NULL)
    add_detail (self, GV_DETAIL_ASIDE, name, thunk + strlen (" thunk"));
  while (has_brackets && self->text->len > 0 && self->text->str[self->text->len - 1] == ' ')
    g_string_truncate (self->text, self->text->len - 1);
  return text != NULL && self->text->len > 0;
}

void
gv_outline_read (GvOutline *self, const char *name)
{
  if (self->text == NULL)
    self->text = g_string_new (NULL);
  if (strpbrk (name, "<(") == NULL || !read_name (self, name, TRUE))
    read_name (self, name, FALSE);
}

void
gv_outline_cut_path (GvOutline *self, const char *name)
{
  const char *path = strstr (self->text->str, " /");

  if (path == NULL)
    return;
  g_string_truncate (self->text, path - self->text->str);
  add_detail (self, GV_DETAIL_ASIDE, gv_path_get_base (name), name + strlen (name));
}

void
gv_outline_clear (GvOutline *self)
{
  if (self->text != NULL)
    g_string_free (g_steal_pointer (&self->text), TRUE);
}
