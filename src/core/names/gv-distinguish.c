/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-distinguish.h"

#include "core/gv-index.h"
#include "core/names/gv-name.h"
#include "core/names/gv-tokens.h"

#define MAX_WHOLE_DETAIL_BYTES 28
#define MAX_WORDS_OF_DETAIL 4

typedef enum
{
  SHOWS_TEXT = 1 << 0,
  SHOWS_PATH = 1 << 1,
} Mark;

/* One step in comparing two names. */
typedef struct
{
  guint32 value;
  guint16 token; /* within the name */
  guint16 mark;  /* what the token gets if the names first differ here */
} Key;

typedef struct
{
  GvSpan tokens;
  GvSpan keys;
} Name;

typedef struct
{
  GvStrings *strings;
  GvTokens tokens;
  GV_ARRAY (Key) keys;
  guint8 *marks; /* one for each token */
} Family;

static const char *
get_text (const Family *self, gsize token)
{
  const GvToken *info = &self->tokens.data[token];
  gboolean shows_path = self->marks != NULL && (self->marks[token] & SHOWS_PATH);

  return gv_strings_get (self->strings, shows_path ? info->path : info->text);
}

static gboolean
is_word (const Family *self, gsize token)
{
  return self->tokens.data[token].kind == GV_TOKEN_WORD;
}

static gboolean
is_sign (const Family *self, gsize token, const char *signs)
{
  return self->tokens.data[token].kind == GV_TOKEN_SIGN && strchr (signs, *get_text (self, token)) != NULL;
}

/* Whether a token tells a reader something. Words and stars do, and so does the bracket that ends a detail,
 * or “f()” would not differ from “f(int)”. */
static gboolean
is_telling (const Family *self, GvSpan name, gsize token)
{
  gboolean is_last = token + 1 == name.start + name.length ||
                     self->tokens.data[token + 1].detail != self->tokens.data[token].detail;

  return is_word (self, token) || is_sign (self, token, is_last ? "*&>)" : "*&");
}

/* Names are compared in three rounds, so that the difference found is the one that says the most: by their
 * telling tokens, then by all, then by their namespaces. */
static GvSpan
add_keys (Family *self, GvSpan tokens)
{
  const GvToken *own = self->tokens.data + tokens.start;
  gsize start = self->keys.len;

  for (int round = 0; round < 3; round++)
    {
      for (guint32 i = 0; i < tokens.length; i++)
        if (round == 2 && own[i].kind != GV_TOKEN_SIGN)
          gv_array_push (&self->keys, (Key){ own[i].path, (guint16) i, SHOWS_PATH });
        else if (round == 1 || (round == 0 && is_telling (self, tokens, tokens.start + i)))
          gv_array_push (&self->keys, (Key){ own[i].text, (guint16) i, SHOWS_TEXT });
      gv_array_push (&self->keys, (Key){ GV_NONE });
    }
  return (GvSpan){ start, (guint32) (self->keys.len - start) };
}

/* The first key in which two names differ. If there is none, the last key, which marks nothing. */
static guint32
find_first_difference (const Family *self, const Name *a, const Name *b)
{
  guint32 depth = 0;

  while (depth + 1 < a->keys.length &&
         self->keys.data[a->keys.start + depth].value == self->keys.data[b->keys.start + depth].value)
    depth++;
  return depth;
}

static int
compare_names (gconstpointer first, gconstpointer second, gpointer family)
{
  const Key *keys = ((const Family *) family)->keys.data + find_first_difference (family, first, second);

  return GV_COMPARE (keys[((const Name *) first)->keys.start].value,
                     keys[((const Name *) second)->keys.start].value);
}

/* Marks where each name first differs from every name before it in @sorted, which is read in steps of ±1. Two
 * sorted names differ at the least of the depths at which the neighbours between them do, so only a stack of
 * rising depths needs to be kept. */
static void
mark_differences (Family *self, const Name *sorted, gsize n_names, gssize step)
{
  g_auto (GvIds) depths = { 0 };

  for (gsize i = 1; i < n_names; i++)
    {
      const Name *name = &sorted[(gssize) i * step];
      guint32 depth = find_first_difference (self, name, name - step);

      while (depths.len > 0 && gv_array_last (&depths) >= depth)
        depths.len--;
      gv_array_push (&depths, depth);

      for (gsize j = 0; j < depths.len; j++)
        {
          Key key = self->keys.data[name->keys.start + depths.data[j]];

          self->marks[name->tokens.start + key.token] |= key.mark;
        }
    }
}

static void
append_tokens (const Family *self, GString *out, gsize first, gsize end)
{
  for (gsize i = first; i < end; i++)
    {
      gboolean is_default = self->tokens.data[i].kind == GV_TOKEN_DEFAULT;

      if (is_default && self->marks[i] == 0)
        continue;
      if (i > first && (is_default || self->tokens.data[i].follows_space))
        g_string_append (out, is_default ? ", " : " ");
      g_string_append (out, get_text (self, i));
    }
}

/* The tokens to show for a difference at @token, as a sign alone would say nothing: “Order*”, “&str”, or the
 * word after a comma or an opening bracket. None for a closing one. */
static GvSpan
find_phrase (const Family *self, gsize token, gsize first, gsize end)
{
  gsize start = token;

  if (is_sign (self, token, ">)]"))
    return (GvSpan){ token, 0 };
  if (g_str_equal (get_text (self, token), "const") && token + 1 < end && is_sign (self, token + 1, "*&"))
    return (GvSpan){ token, 2 };
  while (start > first && is_sign (self, start, "*&"))
    start--;
  if (self->tokens.data[start].kind != GV_TOKEN_SIGN)
    return (GvSpan){ start, (guint32) (token - start + 1) };
  if (is_sign (self, start, ">)]"))
    return (GvSpan){ start + 1,
                     (guint32) (token - start) + (token + 1 < end && is_sign (self, token + 1, "&")) };

  for (start = token; token < end && !is_word (self, token);)
    token++;
  if (token == end)
    return (GvSpan){ token, 0 };
  while (start < token && !is_sign (self, start, "*&"))
    start++;
  return (GvSpan){ start, (guint32) (token - start + 1) };
}

static gboolean
has_word (const Family *self, gsize first, gsize end)
{
  while (first < end && !is_word (self, first))
    first++;
  return first < end;
}

/* The phrases that differ, with ellipses for the rest. Of many, the first and the last ones. */
static void
append_differences (const Family *self, GString *out, gsize first, gsize end)
{
  GvSpan phrases[MAX_WORDS_OF_DETAIL];
  gsize n_phrases = 0;
  gsize shown = first;

  for (gsize i = first; i < end; i++)
    {
      GvSpan phrase = self->marks[i] != 0 ? find_phrase (self, i, first, end) : (GvSpan){ 0 };

      if (phrase.length == 0)
        continue;
      if (n_phrases > 0 && phrase.start < phrases[n_phrases - 1].start + phrases[n_phrases - 1].length)
        {
          GvSpan *last = &phrases[n_phrases - 1];

          last->length = MAX (last->length, (guint32) (phrase.start + phrase.length - last->start));
          continue;
        }
      if (n_phrases == MAX_WORDS_OF_DETAIL)
        memmove (phrases + 1, phrases + 2, (--n_phrases - 1) * sizeof *phrases);
      phrases[n_phrases++] = phrase;
    }

  for (gsize i = 0; i < n_phrases; i++)
    {
      if (i > 0 || has_word (self, shown, phrases[i].start))
        g_string_append (out, "…");
      shown = phrases[i].start + phrases[i].length;
      append_tokens (self, out, phrases[i].start, shown);
    }
  if (has_word (self, shown, end))
    g_string_append (out, "…");
}

static void
append_detail (const Family *self, GString *out, const GvDetail *detail, gsize first, gsize end)
{
  gsize start = out->len;

  append_tokens (self, out, first, end);
  if (out->len - start <= MAX_WHOLE_DETAIL_BYTES || detail->kind == GV_DETAIL_WORD)
    return;

  g_string_truncate (out, start);
  if (detail->kind == GV_DETAIL_GROUP)
    g_string_append_c (out, *detail->start);
  append_differences (self, out, first, end);
  if (detail->kind == GV_DETAIL_GROUP)
    g_string_append_c (out, detail->end[-1]);
}

static char *
make_label (const Family *self, const GvOutline *outline, GvSpan range)
{
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GString) asides = g_string_new (NULL);
  gsize copied = 0;

  for (gsize first = range.start, end; first < range.start + range.length; first = end)
    {
      const GvDetail *detail = &outline->details[self->tokens.data[first].detail];
      gsize offset = CLAMP (detail->offset, copied, outline->text->len);
      guint8 marks = 0;

      for (end = first; end < range.start + range.length &&
                        self->tokens.data[end].detail == self->tokens.data[first].detail;
           end++)
        marks |= self->marks[end];
      if (marks == 0)
        continue;

      if (detail->kind == GV_DETAIL_ASIDE)
        {
          append_detail (self, g_string_append (asides, " ["), detail, first, end);
          g_string_append_c (asides, ']');
          continue;
        }
      g_string_append_len (label, outline->text->str + copied, (gssize) (offset - copied));
      copied = offset;
      if (*detail->start == '<' && label->len > 0 && label->str[label->len - 1] == '<')
        g_string_append_c (label, ' ');
      append_detail (self, label, detail, first, end);
    }

  g_string_append (label, outline->text->str + copied);
  gv_label_tidy (g_string_append (label, asides->str));
  return gv_text_make_printable (label->str);
}

guint32 *
gv_number_equal_keys (const guint64 *keys, gsize n_keys)
{
  guint32 *numbers = g_new (guint32, n_keys);
  g_autofree guint32 *counts = g_new0 (guint32, n_keys);
  g_auto (GvIndex) distinct = { 0 };

  for (gsize i = 0; i < n_keys; i++)
    numbers[i] = ++counts[gv_index_intern (&distinct, &keys[i])];
  for (gsize i = 0; i < n_keys; i++)
    if (counts[gv_index_intern (&distinct, &keys[i])] == 1)
      numbers[i] = 0;
  return numbers;
}

char *
gv_label_add_number (char *label, guint32 number)
{
  g_autofree char *plain = label;

  return number > 0 ? g_strdup_printf ("%s #%u", plain, number) : g_steal_pointer (&plain);
}

static void
read_outline (GvOutline *outline, const char *name)
{
  gv_outline_read (outline, name);
  gv_outline_cut_path (outline, name);
}

GStrv
gv_names_distinguish (const char *const *names, gsize n_names)
{
  g_autoptr (GvStrings) strings = gv_strings_new ();
  g_autofree Name *members = g_new (Name, n_names);
  g_autofree guint64 *hashes = g_new (guint64, n_names);
  g_autofree Name *sorted = NULL;
  g_autofree guint32 *numbers = NULL;
  g_auto (GvOutline) outline = { 0 };
  GStrv labels = g_new0 (char *, n_names + 1);
  Family self = { strings };

  for (gsize i = 0; i < n_names; i++)
    {
      gsize start = self.tokens.len;

      read_outline (&outline, names[i]);
      gv_tokens_read (&self.tokens, strings, &outline);
      members[i].tokens = (GvSpan){ start, (guint32) (self.tokens.len - start) };
      members[i].keys = add_keys (&self, members[i].tokens);
    }

  self.marks = g_new0 (guint8, self.tokens.len + 1);
  if (n_names > 1)
    {
      sorted = g_memdup2 (members, n_names * sizeof *members);
      g_qsort_with_data (sorted, (int) n_names, sizeof *sorted, compare_names, &self);
      mark_differences (&self, sorted, n_names, 1);
      mark_differences (&self, sorted + n_names - 1, n_names, -1);
    }

  for (gsize i = 0; i < n_names; i++)
    {
      read_outline (&outline, names[i]);
      labels[i] = make_label (&self, &outline, members[i].tokens);
      hashes[i] = gv_hash_text (labels[i]);
    }

  numbers = gv_number_equal_keys (hashes, n_names);
  for (gsize i = 0; i < n_names; i++)
    labels[i] = gv_label_add_number (labels[i], numbers[i]);

  gv_array_clear (&self.tokens);
  gv_array_clear (&self.keys);
  g_free (self.marks);
  return labels;
}
