/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/callgrind/gv-callgrind-reader.h"

#include "core/names/gv-name.h"

#define AMBIGUOUS (GV_NONE - 1)

typedef struct
{
  guint32 name;
  guint32 file_base; /* GV_NONE matches any file */
} Alias;

typedef struct
{
  GvStrings *strings;
  guint32 *bare_names; /* by string, as many functions can share a long one */
  guint32 *file_bases;
  GvIndex aliases;
  GvIds functions;
} Candidates;

static void
offer (Candidates *candidates, Alias alias, guint32 function)
{
  guint32 index = gv_index_intern (&candidates->aliases, &alias);

  if (index == candidates->functions.len)
    gv_array_push (&candidates->functions, function);
  else
    candidates->functions.data[index] = AMBIGUOUS;
}

/* pprof numbers callees of one name: “f [1/2]”. */
static guint32
drop_counter (GvStrings *strings, guint32 string)
{
  const char *name = gv_strings_get (strings, string);
  const char *counter = g_strrstr (name, " [");

  if (counter != NULL && strchr (counter, '/') != NULL &&
      g_str_equal (counter + 2 + strspn (counter + 2, "0123456789/"), "]"))
    return gv_strings_intern (strings, name, counter - name);
  return string;
}

static Alias
get_alias (Candidates *candidates, const GvFunction *function)
{
  GvStrings *strings = candidates->strings;
  guint32 *name = &candidates->bare_names[function->name];
  guint32 *base = &candidates->file_bases[function->file];

  if (*name == GV_NONE)
    *name = drop_counter (strings, function->name);
  if (*base == GV_NONE)
    *base = gv_strings_intern_text (strings, gv_path_get_base (gv_strings_get (strings, function->file)));
  return (Alias){ *name, *base };
}

void
gv_callgrind_bind_callees (GvBuilder *builder)
{
  GvProfile *profile = builder->profile;
  guint32 n_strings = gv_strings_get_count (profile->strings);
  Candidates candidates = { profile->strings, gv_ids_new_unset (n_strings), gv_ids_new_unset (n_strings) };

  for (guint32 function = 0; function < profile->functions.len; function++)
    if (gv_calls_builder_is_defined (builder->calls, function))
      {
        Alias alias = get_alias (&candidates, gv_profile_get_function (profile, function));

        offer (&candidates, alias, function);
        offer (&candidates, (Alias){ alias.name, GV_NONE }, function);
      }

  for (guint32 function = 0; function < profile->functions.len; function++)
    if (function != GV_SYSTEM_CODE && !gv_calls_builder_is_defined (builder->calls, function))
      {
        Alias alias = get_alias (&candidates, gv_profile_get_function (profile, function));
        guint32 index = gv_index_lookup (&candidates.aliases, &alias);

        alias.file_base = GV_NONE;
        if (index == GV_NONE)
          index = gv_index_lookup (&candidates.aliases, &alias);
        if (index != GV_NONE && candidates.functions.data[index] != AMBIGUOUS)
          gv_calls_builder_redirect (builder->calls, function, candidates.functions.data[index]);
      }

  g_free (candidates.bare_names);
  g_free (candidates.file_bases);
  gv_index_clear (&candidates.aliases);
  gv_array_clear (&candidates.functions);
}

void
gv_callgrind_bind_inlined_callees (GvBuilder *builder)
{
  const GvProfile *profile = builder->profile;

  for (gsize i = 0; i < profile->calls.arcs.len; i++)
    {
      GvArc arc = profile->calls.arcs.data[i];
      GvFunction meant;
      guint32 function;

      if (gv_calls_builder_is_defined (builder->calls, arc.callee))
        continue;

      meant = *gv_profile_get_function (profile, arc.callee);
      meant.file = gv_profile_get_function (profile, arc.caller)->file;
      function = gv_index_lookup (&profile->functions, &meant);
      if (function != GV_NONE && gv_calls_builder_is_defined (builder->calls, function))
        gv_calls_builder_redirect (builder->calls, arc.callee, function);
    }
}
