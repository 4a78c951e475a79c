#include "core/gv-naming.h"

#include "core/gv-name.h"

#define MAX_OBJECT_CHARACTERS 80
#define MAX_ADDRESS_DIGITS 16

typedef struct
{
  GvStrings *strings;
  guint32 *prefixes; /* by the string of an object; GV_NONE until needed */
  guint32 *names;    /* by symbol: the name that a caller with it gets; GV_NONE until known */
  GString *text;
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
         g_str_equal (symbol, "UnknownInlinedFun");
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

/* The name for @symbol, which is itself if it needs no other. */
static guint32
find_name (Namer *self, guint32 symbol, guint32 object)
{
  const char *digits = find_address_digits (gv_strings_get (self->strings, symbol));

  if (digits == NULL)
    return symbol;

  g_string_assign (self->text, get_prefix (self, object));
  for (; *digits != '\0'; digits++)
    g_string_append_c (self->text, g_ascii_tolower (*digits));
  return gv_strings_intern (self->strings, self->text->str, self->text->len);
}

static GvFunction
name_function (Namer *self, GvFunction function)
{
  const char *symbol = gv_strings_get (self->strings, function.name);

  function.symbol = function.name;
  if (means_unknown (symbol) || find_address_digits (symbol) != NULL)
    function.flags |= GV_FUNCTION_UNNAMED;
  function.name = find_name (self, function.symbol, function.object);

  /* The file does not say which object a caller is in, and two may have code at one address. */
  if (self->names[function.symbol] == GV_NONE || self->names[function.symbol] == function.name)
    self->names[function.symbol] = function.name;
  else
    self->names[function.symbol] = find_name (self, function.symbol, 0);
  return function;
}

void
gv_name_functions (GvProfile *profile)
{
  g_autofree guint32 *prefixes = gv_ids_new_unset (gv_strings_get_count (profile->strings));
  g_autofree guint32 *names = gv_ids_new_unset (gv_strings_get_count (profile->strings));
  g_autoptr (GString) text = g_string_new (NULL);
  Namer self = { profile->strings, prefixes, names, text };
  GvFunction *functions = profile->functions.keys;

  /* Functions are only looked up by ID from here on, so their keys may change. */
  for (guint32 i = 0; i < profile->functions.len; i++)
    functions[i] = name_function (&self, functions[i]);

  for (gsize i = 0; i < profile->callers.len; i++)
    {
      guint32 symbol = profile->callers.data[i];

      if (names[symbol] == GV_NONE)
        names[symbol] = find_name (&self, symbol, 0);
      profile->callers.data[i] = names[symbol];
    }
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
