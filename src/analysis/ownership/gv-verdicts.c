/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/ownership/gv-verdicts.h"

#include "core/names/gv-known-code.h"
#include "core/names/gv-name.h"

void
gv_verdicts_init (GvVerdicts *self, const GvProfile *profile)
{
  guint32 n_strings = gv_strings_get_count (profile->strings);

  *self = (GvVerdicts){ profile,
                        .verdicts = g_new0 (guint8, profile->functions.len),
                        .file_verdicts = g_new0 (guint8, n_strings),
                        .object_verdicts = g_new0 (guint8, n_strings),
                        .names = g_new0 (GvNameFacts, n_strings),
                        .namespaces = gv_strings_new () };
  gv_program_init (&self->program, profile);
}

void
gv_verdicts_clear (GvVerdicts *self)
{
  gv_program_clear (&self->program);
  g_free (self->verdicts);
  g_free (self->file_verdicts);
  g_free (self->object_verdicts);
  g_free (self->names);
  gv_strings_free (self->namespaces);
}

char *
gv_verdicts_dup_qualified_name (const GvVerdicts *self, guint32 function)
{
  return gv_name_get_qualified (
      gv_profile_get_string (self->profile, gv_profile_get_function (self->profile, function)->name));
}

/* Rust's “<Vec<T> as shop::Price>::total” is written in the crate of the trait, as Vec's cannot know of it.
 */
static char *
dup_owning_name (const char *name)
{
  g_autofree char *qualified = gv_name_get_qualified (name);
  const char *end = *name == '<' ? g_strrstr (name, ">::") : NULL;
  const char *trait = end != NULL ? g_strrstr_len (name, end - name, " as ") : NULL;

  if (trait != NULL && gv_is_runtime_name (name, qualified) &&
      strncmp (trait + strcspn (trait, ":<>"), "::", 2) == 0)
    return g_strdup (trait + strlen (" as "));
  return g_steal_pointer (&qualified);
}

GvNameFacts
gv_verdicts_read_name (GvVerdicts *self, guint32 function)
{
  const GvFunction *info = gv_profile_get_function (self->profile, function);
  const char *name = gv_profile_get_string (self->profile, info->name);
  GvNameFacts *facts = &self->names[info->name];
  g_autofree char *qualified = NULL;
  const char *scope_end;

  if (info->flags & (GV_FUNCTION_UNNAMED | GV_FUNCTION_PLACEHOLDER))
    return (GvNameFacts){ GV_NAME_READ, GV_NONE };
  if (facts->traits & GV_NAME_READ)
    return *facts;

  qualified = dup_owning_name (name);
  scope_end = strstr (qualified, "::");
  facts->namespace =
      scope_end != NULL ? gv_strings_intern (self->namespaces, qualified, scope_end - qualified) : GV_NONE;
  facts->traits = GV_NAME_READ | (gv_is_runtime_name (name, qualified) ? GV_NAME_RUNTIME : 0) |
                  (strpbrk (name, ":(<{") == NULL ? GV_NAME_PLAIN : 0) |
                  (gv_is_cxx_signature (name) && !g_str_equal (name, "operator()") ? GV_NAME_CXX : 0);
  return *facts;
}

gboolean
gv_verdicts_has_c_library_name (GvVerdicts *self, guint32 function)
{
  g_autofree char *name = NULL;

  if (!(gv_verdicts_read_name (self, function).traits & GV_NAME_PLAIN))
    return FALSE;
  name = gv_verdicts_dup_qualified_name (self, function);
  return gv_is_known (GV_KNOWN_C_LIBRARY_NAME, name) || gv_is_known (GV_KNOWN_LOADER_NAME, name) ||
         gv_is_exported_by_c_library (name);
}
