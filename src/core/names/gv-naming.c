/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-naming.h"

#include "core/names/gv-demangle.h"
#include "core/names/gv-name.h"

#define MAX_OBJECT_CHARACTERS 80
#define UNKNOWN_INLINED "UnknownInlinedFun"
#define MAX_ADDRESS_DIGITS 16

typedef struct
{
  GvStrings *strings;
  guint32 *prefixes; /* by the string of an object; GV_NONE until needed */
  guint32 *names;    /* by symbol; GV_NONE until it is met */
  GString *text;
  GvIds mangled;
} Namer;

/* The digits of “0x00000000009a99f0” without the leading zeros, or NULL if @symbol is no address. */
static const char *
find_address_digits (const char *symbol)
{
  gsize length = 0;

  if (symbol[0] != '0' || symbol[1] != 'x')
    return NULL;
  for (symbol += 2; length < MAX_ADDRESS_DIGITS && g_ascii_isxdigit (symbol[length]);)
    length++;
  if (length == 0 || symbol[length] != '\0')
    return NULL;
  return symbol + MIN (strspn (symbol, "0"), length - 1);
}

static gboolean
means_unknown (const char *symbol)
{
  return *symbol == '\0' || g_str_equal (symbol, "???") || g_str_equal (symbol, "UnknownFn???") ||
         g_str_equal (symbol, UNKNOWN_INLINED);
}

static const char *
get_prefix (Namer *self, guint32 object)
{
  if (self->prefixes[object] == GV_NONE)
    {
      g_autofree char *base =
          gv_text_abridge (gv_path_get_base (gv_strings_get (self->strings, object)), MAX_OBJECT_CHARACTERS);
      g_autofree char *prefix = g_strconcat (base, *base != '\0' ? "+" : "", "0x", NULL);

      self->prefixes[object] = gv_strings_intern_text (self->strings, prefix);
    }
  return gv_strings_get (self->strings, self->prefixes[object]);
}

static guint32
name_address (Namer *self, const char *digits, guint32 object)
{
  g_string_assign (self->text, get_prefix (self, object));
  for (; *digits != '\0'; digits++)
    g_string_append_c (self->text, g_ascii_tolower (*digits));
  return gv_strings_intern (self->strings, self->text->str, self->text->len);
}

/* Gives @symbol a first name, and notes it if it should be demangled. */
static void
meet_symbol (Namer *self, guint32 symbol, guint32 object)
{
  const char *text = gv_strings_get (self->strings, symbol);
  const char *digits = find_address_digits (text);

  self->names[symbol] = digits != NULL ? name_address (self, digits, object) : symbol;
  if (g_str_equal (text, UNKNOWN_INLINED))
    self->names[symbol] = gv_strings_intern_text (self->strings, "(inlined)");
  else if (gv_symbol_looks_mangled (text))
    gv_array_push (&self->mangled, symbol);
}

static void
demangle (Namer *self)
{
  g_autofree const char **symbols = g_new (const char *, self->mangled.len);
  g_autoptr (GPtrArray) names = NULL;

  for (gsize i = 0; i < self->mangled.len; i++)
    symbols[i] = gv_strings_get (self->strings, self->mangled.data[i]);
  names = gv_demangle (symbols, self->mangled.len);
  for (gsize i = 0; i < self->mangled.len; i++)
    if (names->pdata[i] != NULL)
      self->names[self->mangled.data[i]] = gv_strings_intern_text (self->strings, names->pdata[i]);
}

static void
name_function (Namer *self, GvFunction *function)
{
  const char *symbol = gv_strings_get (self->strings, function->name);
  const char *digits = find_address_digits (symbol);

  function->symbol = function->name;
  function->name =
      digits != NULL ? name_address (self, digits, function->object) : self->names[function->symbol];
  if (digits != NULL || means_unknown (symbol))
    function->flags |= GV_FUNCTION_UNNAMED;

  /* A caller in a context has no object, so an address that two objects share gets no prefix there. */
  if (digits != NULL && function->name != self->names[function->symbol])
    self->names[function->symbol] = name_address (self, digits, 0);
}

void
gv_name_functions (GvProfile *profile)
{
  guint32 n_strings = gv_strings_get_count (profile->strings);
  g_autofree guint32 *prefixes = gv_ids_new_unset (n_strings);
  g_autofree guint32 *names = gv_ids_new_unset (n_strings);
  g_autoptr (GString) text = g_string_new (NULL);
  Namer self = { profile->strings, prefixes, names, text };
  GvFunction *functions = profile->functions.keys;
  guint32 *callers = profile->callers.data;

  for (guint32 i = 0; i < profile->functions.len; i++)
    if (names[functions[i].name] == GV_NONE)
      meet_symbol (&self, functions[i].name, functions[i].object);
  for (gsize i = 0; i < profile->callers.len; i++)
    if (names[callers[i]] == GV_NONE)
      meet_symbol (&self, callers[i], 0);
  demangle (&self);
  gv_array_clear (&self.mangled);

  /* Functions are only looked up by ID from here on, so their keys may change. */
  for (guint32 i = 0; i < profile->functions.len; i++)
    name_function (&self, &functions[i]);
  for (gsize i = 0; i < profile->callers.len; i++)
    callers[i] = names[callers[i]];
}

gboolean
gv_function_get_address (const GvProfile *profile, guint32 function, guint64 *address)
{
  const GvFunction *info = gv_profile_get_function (profile, function);
  const char *digits = (info->flags & GV_FUNCTION_UNNAMED)
                           ? find_address_digits (gv_profile_get_string (profile, info->symbol))
                           : NULL;

  if (digits != NULL && address != NULL)
    *address = g_ascii_strtoull (digits, NULL, 16);
  return digits != NULL;
}
