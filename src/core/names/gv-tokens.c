/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-tokens.h"

#define MAX_TOKENS 400
#define ANONYMOUS "(anonymous namespace)::"

static gboolean
is_default_argument (const char *text)
{
  static const char *const defaults[] = {
    ", std::allocator<", ", std::char_traits<", ", std::less<",           ", std::default_delete<",
    ", std::hash<",      ", std::equal_to<",    ", alloc::alloc::Global",
  };

  for (gsize i = 0; *text == ',' && i < G_N_ELEMENTS (defaults); i++)
    if (gv_starts_with (text, defaults[i]))
      return TRUE;
  return FALSE;
}

static gboolean
is_keyword (const char *word)
{
  static const char *const keywords[] = { "as", "dyn", "for", "impl", NULL };

  return g_strv_contains (keywords, word);
}

/* Appends “{closure#1}” or “{lambda(int)#1}” to @path, without the parameters. */
static const char *
read_closure (const char *text, GString *path)
{
  const char *end = gv_skip_group (text);
  const char *parameters = gv_skip_word (text + 1);
  const char *rest = *parameters == '(' ? gv_skip_group (parameters) : parameters;

  if (end == NULL || rest == NULL || rest > end)
    return NULL;
  g_string_append_len (path, text, parameters - text);
  g_string_append_len (path, rest, end - rest);
  return end;
}

/* Reads “a::b::C” into @path. @last becomes the start of its last word; closures after that belong to it. */
static const char *
read_path (const char *text, GString *path, gsize *last)
{
  while (text != NULL)
    {
      const char *end = gv_skip_word (text);

      if (gv_starts_with (text, ANONYMOUS))
        {
          text += strlen (ANONYMOUS);
          continue;
        }
      if (end > text)
        {
          *last = path->len;
          g_string_append_len (path, text, end - text);
        }
      else if (*text != '{' || (end = read_closure (text, path)) == NULL)
        return *text == '{' ? NULL : text;

      while (gv_match_hash (end) > 0)
        end += gv_match_hash (end);
      if (!gv_starts_with (end, "::"))
        return end;
      if (end[2] != '<')
        g_string_append (path, "::");
      text = end + 2;
    }
  return NULL;
}

static const char *
read_word (const char *text, GvStrings *strings, GString *path, GvToken *token)
{
  gsize last = 0;

  if ((text = read_path (text, g_string_truncate (path, 0), &last)) == NULL)
    return NULL;

  /* People know basic_string<char, …> as string, and the streams likewise. */
  if (gv_starts_with (path->str + last, "basic_") && gv_starts_with (text, "<char, std::"))
    {
      g_string_erase (path, (gssize) last, strlen ("basic_"));
      text = gv_skip_group (text);
    }
  token->kind = is_keyword (path->str) ? GV_TOKEN_SIGN : GV_TOKEN_WORD;
  token->text = gv_strings_intern (strings, path->str + last, path->len - last);
  token->path = last > 0 ? gv_strings_intern (strings, path->str, path->len) : token->text;
  return text;
}

static void
read_detail (GvTokens *self, GvStrings *strings, GString *scratch, const GvDetail *detail, guint8 index,
             gsize max_length)
{
  const char *text = detail->start;

  if (detail->kind == GV_DETAIL_WORD)
    {
      guint32 word = gv_strings_intern (strings, text, detail->end - text);

      gv_array_push (self, (GvToken){ word, word, index, GV_TOKEN_WORD });
      return;
    }

  while (text != NULL && text < detail->end && self->len < max_length)
    {
      GvToken token = { .detail = index,
                        .follows_space = text > detail->start && text[-1] == ' ' && *text != '>' };

      if (*text == ' ')
        {
          text++;
          continue;
        }
      if (is_default_argument (text))
        {
          text = read_word (text + strlen (", "), strings, scratch, &token);
          text = text != NULL && *text == '<' ? gv_skip_group (text) : text;
          token.kind = GV_TOKEN_DEFAULT;
        }
      else if (gv_is_word_character (*text) || *text == '{' || gv_starts_with (text, ANONYMOUS))
        text = read_word (text, strings, scratch, &token);
      else
        token.text = token.path = gv_strings_intern (strings, text++, 1);
      gv_array_push (self, token);
    }
}

void
gv_tokens_read (GvTokens *self, GvStrings *strings, const GvOutline *outline)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  gsize max_length = self->len + MAX_TOKENS;

  for (guint i = 0; i < outline->n_details; i++)
    read_detail (self, strings, scratch, &outline->details[i], (guint8) i, max_length);
}
