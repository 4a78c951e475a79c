#include "core/gv-name.h"

#include <string.h>

#define HEX_DIGITS "0123456789abcdef"
#define RUST_HASH_DIGITS 16
#define MAX_LABEL_CHARACTERS 200
#define MAX_LABEL_BYTES 4096
#define MAX_TAG_BYTES 80
#define ANONYMOUS "(anonymous namespace)::"

/* Unlike GLib's, these never measure the whole text, which would make a walk along it quadratic. */
static inline gboolean
starts_with (const char *text, const char *prefix)
{
  return strncmp (text, prefix, strlen (prefix)) == 0;
}

static gboolean
ends_with_scope (const GString *text)
{
  return text->len >= 2 && starts_with (text->str + text->len - 2, "::");
}

/* The length of the tag at @text, such as “[abi:cxx11]”, or 0. */
static gsize
match_tag (const char *text, const char *opening)
{
  const char *end = starts_with (text, opening) ? memchr (text, ']', strnlen (text, MAX_TAG_BYTES)) : NULL;

  return end != NULL ? end + 1 - text : 0;
}

static gboolean
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar) c >= 0x80;
}

static const char *
skip_word (const char *text)
{
  while (is_word_character (*text))
    text++;
  return text;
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

      if (strncmp (text, suffixes[i], length) != 0 || is_word_character (text[length]))
        continue;
      digits = text[length] == '.' ? strspn (text + length + 1, "0123456789ABCDEF") : 0;
      if (digits > 0)
        return length + 1 + digits;
      if (g_str_equal (suffixes[i], ".cold") || g_str_equal (suffixes[i], ".localalias"))
        return length;
    }
  return 0;
}

/* The length of a hash at @text that Rust or LLVM adds to a name, or 0: “::h0123456789abcdef”, “.llvm.123”,
 * or the end of “std[e28293b1aa0f68bd]”. */
static gsize
match_hash (const char *text)
{
  gsize digits;

  if (text[0] == '.')
    return starts_with (text, ".llvm.") ? match_compiler_suffix (text) : 0;
  if (text[0] == '[')
    {
      digits = strspn (text + 1, HEX_DIGITS);
      return digits > RUST_HASH_DIGITS / 2 && starts_with (text + 1 + digits, "]::") ? digits + 2 : 0;
    }
  if (starts_with (text, "::h") && strspn (text + 3, HEX_DIGITS) == RUST_HASH_DIGITS &&
      !is_word_character (text[3 + RUST_HASH_DIGITS]))
    return 3 + RUST_HASH_DIGITS;
  return 0;
}

/* The length of what a build adds to a name at @text, or 0. */
static gsize
match_build_detail (const char *text)
{
  if (text[0] == '.')
    return match_compiler_suffix (text);
  if (text[0] == '@' && (text[1] == '@' || g_ascii_isupper (text[1])))
    return strspn (text, "@ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");
  if (text[0] == ' ')
    return match_tag (text, " [clone ");
  return match_hash (text);
}

static char *
drop_matches (const char *name, gsize (*match) (const char *))
{
  GString *result = g_string_sized_new (strlen (name));

  while (*name != '\0')
    {
      gsize plain = strcspn (name, ".@ :[");
      gsize detail = match (name + plain);

      if (detail == 0 && name[plain] != '\0')
        plain++;
      g_string_append_len (result, name, (gssize) plain);
      name += plain + detail;
    }
  return g_string_free (result, FALSE);
}

char *
gv_name_drop_hashes (const char *name)
{
  return drop_matches (name, match_hash);
}

char *
gv_name_normalize (const char *name)
{
  return drop_matches (name, match_build_detail);
}

/* Skips the bracketed group at @text; NULL if it never closes. */
static const char *
skip_group (const char *text)
{
  char open = *text;
  char close = open == '<' ? '>' : ')';
  gsize depth = 0;

  for (; *text != '\0'; text++)
    {
      if (*text == open)
        depth++;
      else if (*text == close && !(close == '>' && text[-1] == '-') && --depth == 0)
        return text + 1;
    }
  return NULL;
}

/* Copies “operator<<”, “operator()” or “operator new”, whose brackets and spaces mean nothing. */
static const char *
copy_operator (GString *result, const char *text)
{
  const char *end = text + strlen ("operator");

  if (starts_with (end, "()"))
    end += 2;
  else if (*end == ' ')
    end += strcspn (end, "(<");
  else if (*end == '<')
    end += MIN (strspn (end, "<="), 3) + starts_with (end, "<=>");
  else
    end += strspn (end, "+-*/%^&|~!=>,[]");

  g_string_append_len (result, text, end - text);
  return starts_with (end, " <") ? end + 1 : end;
}

/* Rust's “<Type as Trait>::method” belongs to the type, or to the trait if the type is a parameter. */
static const char *
copy_rust_owner (GString *result, const char *name)
{
  const char *end = skip_group (name);
  const char *type = name + 1 + strspn (name + 1, "<&*");
  const char *trait;
  gsize length;

  if (end == NULL || !starts_with (end, "::"))
    return NULL;

  if (starts_with (type, "mut ") || starts_with (type, "dyn "))
    type += 4;
  length = strcspn (type, "<> ");
  trait = g_strrstr_len (name, end - name, " as ");
  if (trait != NULL && memchr (type, ':', length) == NULL)
    {
      type = trait + strlen (" as ");
      length = strcspn (type, "<> ");
    }
  /* “<module::<impl Trait for Type>::Inner as Other>” has no name before its first bracket. */
  while (length > 0 && type[length - 1] == ':')
    length--;
  g_string_append_len (result, type, (gssize) length);
  return end;
}

static gboolean
strip_decoration (GString *result, const char *name)
{
  const char *text = name;
  gboolean has_parameters = FALSE;
  gsize start = 0;

  if (*text == '<' && (text = copy_rust_owner (result, name)) == NULL)
    return FALSE;

  while (*text != '\0')
    {
      const char *word_end = skip_word (text);

      if (word_end == text + strlen ("operator") && starts_with (text, "operator") &&
          (text == name || !is_word_character (text[-1])))
        text = copy_operator (result, text);
      else if (word_end > text)
        {
          g_string_append_len (result, text, word_end - text);
          text = word_end;
        }
      else if (starts_with (text, ANONYMOUS))
        text += strlen (ANONYMOUS);
      else if (match_tag (text, "[abi:") > 0)
        text += match_tag (text, "[abi:");
      else if (starts_with (text, " const") && !is_word_character (text[strlen (" const")]))
        text += strlen (" const");
      else if (result->len > 0 && (*text == '<' || (*text == '(' && text[-1] != '.')))
        {
          has_parameters |= *text == '(' && text[-1] != ' ';
          if ((text = skip_group (text)) == NULL)
            return FALSE;
          if (starts_with (text, "::") && ends_with_scope (result))
            text += 2;
        }
      else
        {
          if (*text == ' ' && !has_parameters)
            start = result->len + 1;
          g_string_append_c (result, *text++);
        }
    }

  /* Only a C++ signature starts with a return type; elsewhere a space is part of the name. */
  if (has_parameters)
    g_string_erase (result, 0, (gssize) start);
  if (ends_with_scope (result))
    g_string_truncate (result, result->len - 2);
  return result->len > 0;
}

char *
gv_name_get_qualified (const char *name)
{
  g_autofree char *normal = gv_name_normalize (name);
  g_autoptr (GString) result = g_string_new (NULL);

  if (strpbrk (normal, "<(") == NULL || !strip_decoration (result, normal))
    return g_steal_pointer (&normal);
  return g_strchomp (g_string_free (g_steal_pointer (&result), FALSE));
}

char *
gv_name_shorten (const char *name)
{
  g_autofree char *qualified = gv_name_get_qualified (name);
  g_autoptr (GString) label = g_string_new (*qualified != '\0' ? qualified : "???");
  const char *path = strstr (label->str, " /");

  /* Some profilers of scripts end a name with the path of its file. */
  if (path != NULL)
    g_string_truncate (label, path - label->str);

  /* Replacing takes quadratic time, and far less than this can be shown. */
  g_string_replace (g_string_truncate (label, MAX_LABEL_BYTES), "std::__cxx11::", "std::", 0);
  return gv_text_abridge (label->str, MAX_LABEL_CHARACTERS);
}

char *
gv_name_get_scope (const char *name)
{
  g_autofree char *qualified = gv_name_get_qualified (name);
  const char *separator = g_strrstr (qualified, "::");

  if (separator == NULL && strstr (qualified, "operator") == NULL)
    separator = g_strrstr (qualified, "->");
  if (separator == NULL)
    {
      qualified[strcspn (qualified, " ")] = '\0';
      separator = strrchr (qualified, '.');
    }
  return g_strndup (qualified, separator != NULL ? separator - qualified : 0);
}

const char *
gv_path_get_base (const char *path)
{
  const char *base = path + strlen (path);

  while (base > path && base[-1] != '/' && base[-1] != '\\')
    base--;
  return base;
}

char *
gv_path_dup_place (const char *path, guint32 line)
{
  g_autofree char *base = gv_text_make_printable (gv_path_get_base (path));

  return line > 0 ? g_strdup_printf ("%s:%u", base, line) : g_steal_pointer (&base);
}

/* Nearly all text is, and then needs no repair. */
static gboolean
is_plain (const char *text, gsize length)
{
  guint8 others = 0;

  for (gsize i = 0; i < length; i++)
    others |= (guint8) (text[i] - ' ') > '~' - ' ';
  return !others;
}

static char *
escape (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *result = g_string_sized_new (strlen (valid));

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = (guchar) *p < 0x80 ? (gunichar) *p : g_utf8_get_char (p);
      gboolean turns_text = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);

      if (g_ascii_isprint (*p))
        g_string_append_c (result, *p);
      else if (c == '\n' || c == '\t')
        g_string_append (result, c == '\n' ? "\\n" : "\\t");
      else if (g_unichar_iscntrl (c))
        g_string_append_printf (result, "\\x%02x", c);
      else if (turns_text || c == 0xfffe || c == 0xffff)
        g_string_append_printf (result, "\\u%04x", c);
      else
        g_string_append_unichar (result, c);
    }
  return g_string_free (result, FALSE);
}

char *
gv_text_make_printable (const char *text)
{
  return is_plain (text, strlen (text)) ? g_strdup (text) : escape (text);
}

char *
gv_text_abridge (const char *text, glong max_characters)
{
  gsize length = strnlen (text, 4 * (max_characters + 1));
  g_autofree char *valid = NULL;
  g_autofree char *start = NULL;
  g_autofree char *printable = NULL;

  if (length <= (gsize) max_characters)
    return gv_text_make_printable (text);

  valid = g_utf8_make_valid (text, (gssize) length);
  start = g_utf8_substring (valid, 0, MIN (g_utf8_strlen (valid, -1), max_characters));
  printable = gv_text_make_printable (start);
  return g_strconcat (printable, g_str_equal (start, valid) ? "" : "…", NULL);
}
