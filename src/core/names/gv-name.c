/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-name.h"

#include "core/names/gv-outline.h"

#define MAX_LABEL_CHARACTERS 200
#define CHARACTERS_BEFORE_ELLIPSIS 60
#define INLINE_NAMESPACE "__cxx11::"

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
  return drop_matches (name, gv_match_hash);
}

char *
gv_name_normalize (const char *name)
{
  return drop_matches (name, gv_match_build_detail);
}

char *
gv_name_get_qualified (const char *name)
{
  GvOutline outline = { 0 };

  gv_outline_read (&outline, name);
  return g_string_free (outline.text, FALSE);
}

void
gv_label_tidy (GString *label)
{
  char *out = strstr (label->str, INLINE_NAMESPACE);
  const char *tail;
  gsize head;

  /* g_string_replace() takes quadratic time. */
  for (const char *in = out; out != NULL && *in != '\0';)
    if (gv_starts_with (in, INLINE_NAMESPACE))
      in += strlen (INLINE_NAMESPACE);
    else
      *out++ = *in++;
  if (out != NULL)
    g_string_truncate (label, out - label->str);

  if (label->len == 0)
    g_string_append (label, "???");
  if (label->len <= MAX_LABEL_CHARACTERS || g_utf8_strlen (label->str, -1) <= MAX_LABEL_CHARACTERS)
    return;

  /* The end of a name says the most. */
  head = g_utf8_offset_to_pointer (label->str, CHARACTERS_BEFORE_ELLIPSIS) - label->str;
  tail =
      g_utf8_offset_to_pointer (label->str + label->len, CHARACTERS_BEFORE_ELLIPSIS - MAX_LABEL_CHARACTERS);
  g_string_insert (g_string_erase (label, (gssize) head, tail - label->str - (gssize) head), (gssize) head,
                   "…");
}

char *
gv_name_shorten (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_auto (GvOutline) outline = { 0 };

  gv_outline_read (&outline, valid);
  gv_outline_cut_path (&outline, valid);
  gv_label_tidy (outline.text);
  return gv_text_make_printable (outline.text->str);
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
