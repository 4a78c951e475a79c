/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An allocator, or the C library of a static program, lies in the program's own object and has no sources.
 * Its entry points are known by name. Its hundreds of inner functions are not, but only it calls them. */

#include "analysis/ownership/gv-verdicts.h"

#include "analysis/graph/gv-digraph.h"
#include "core/names/gv-known-code.h"

typedef struct
{
  GvVerdicts *verdicts;
  GvBuckets outgoing; /* arcs by caller */
} Walk;

static gboolean
is_candidate (GvVerdicts *self, guint32 function)
{
  return self->verdicts[function] == GV_VERDICT_OPEN && function != self->program.main &&
         gv_profile_get_function (self->profile, function)->file == 0 &&
         (gv_verdicts_read_name (self, function).traits & GV_NAME_PLAIN);
}

static const char *
get_name (const GvVerdicts *self, guint32 function)
{
  return gv_profile_get_string (self->profile, gv_profile_get_function (self->profile, function)->name);
}

static gboolean
is_constructor_or_main (const char *name)
{
  return g_str_equal (name, "main") || g_str_has_prefix (name, "_GLOBAL__");
}

/* Where no objects are named, only start-up code that a dynamic program lacks tells. */
static gboolean
is_linked_statically (GvVerdicts *self)
{
  for (guint32 i = 0; i < self->profile->functions.len; i++)
    {
      const char *name = get_name (self, i);

      if (*name == '_' && gv_profile_get_function (self->profile, i)->object == self->program.executable &&
          is_candidate (self, i) &&
          (self->program.has_objects ? gv_is_known (GV_KNOWN_C_LIBRARY_NAME, name)
                                     : g_str_equal (name, "__libc_setup_tls")))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_c_library (GvVerdicts *self, guint32 function, gboolean is_static)
{
  /* Where no objects are named, any function without a source may be the C library's. */
  if (!is_static && self->program.has_objects)
    return FALSE;
  return (is_static && gv_program_has_sources (&self->program)) ||
         g_str_has_prefix (get_name (self, function), "__") ||
         gv_verdicts_has_c_library_name (self, function);
}

static gboolean
is_other_library (GvVerdicts *self, guint32 function)
{
  const char *name = get_name (self, function);
  g_autofree char *prefix = NULL;

  if (!gv_program_has_sources (&self->program))
    return FALSE;

  /* A leak is found at the user's line that leads to it, whichever library made the block. */
  if (!self->program.has_objects && self->profile->records_allocations)
    return TRUE;

  prefix = g_strndup (name, gv_find_known_end (GV_KNOWN_LIBRARY_PREFIX, name));
  return *prefix != '\0' && !gv_program_is_namesake (&self->program, prefix + (*prefix == '_'));
}

static void
judge_by_names (GvVerdicts *self, guint8 *is_sealed)
{
  gboolean is_static = is_linked_statically (self);

  for (guint32 i = 0; i < self->profile->functions.len; i++)
    {
      const char *name = get_name (self, i);

      if (!is_candidate (self, i) || is_constructor_or_main (name))
        {
          /* Start-up code calls main and the constructors too, but their names tell them apart. */
          is_sealed[i] = self->verdicts[i] == GV_VERDICT_RUNTIME &&
                         gv_profile_get_function (self->profile, i)->object == self->program.executable &&
                         (gv_is_known (GV_KNOWN_ALLOCATOR_NAME, name) ||
                          (is_static && g_str_equal (name, "(below main)")));
        }
      else if (is_c_library (self, i, is_static))
        {
          g_autofree char *qualified = gv_verdicts_dup_qualified_name (self, i);

          self->verdicts[i] = GV_VERDICT_RUNTIME;
          is_sealed[i] = !gv_is_known (GV_KNOWN_CALLS_BACK, qualified);
        }
      else if (is_other_library (self, i))
        self->verdicts[i] = GV_VERDICT_LIBRARY;
    }
}

/* Flags the candidates that can be reached, through candidates, from those in @queue. */
static void
spread (Walk *self, GvIds *queue, guint8 *reached)
{
  const GvArc *arcs = self->verdicts->profile->calls.arcs.data;

  for (gsize i = 0; i < queue->len; i++)
    GV_FOR_EACH_IN_BUCKET (arc, &self->outgoing, queue->data[i])
      if (!reached[arcs[*arc].callee] && is_candidate (self->verdicts, arcs[*arc].callee))
        {
          reached[arcs[*arc].callee] = TRUE;
          gv_array_push (queue, arcs[*arc].callee);
        }
}

void
gv_judge_by_callers (GvVerdicts *self)
{
  const GvProfile *profile = self->profile;
  guint32 n_functions = profile->functions.len;
  g_autofree guint8 *is_sealed = g_new0 (guint8, n_functions); /* foreign, and never calls the user's code */
  g_autofree guint8 *from_sealed = g_new0 (guint8, n_functions);
  g_autofree guint8 *from_others = g_new0 (guint8, n_functions);
  Walk walk = { self };
  g_auto (GvIds) queue = { 0 };

  judge_by_names (self, is_sealed);
  for (guint32 i = 0; i < n_functions; i++)
    if (is_sealed[i])
      gv_array_push (&queue, i);
  if (queue.len == 0 || profile->calls.arcs.len == 0)
    return;

  gv_buckets_init (&walk.outgoing, n_functions, profile->calls.arcs.len, &profile->calls.arcs.data->caller,
                   sizeof (GvArc));
  for (guint32 i = 0; i < n_functions; i++)
    from_sealed[i] = is_constructor_or_main (get_name (self, i));
  spread (&walk, &queue, from_sealed);

  queue.len = 0;
  for (guint32 i = 0; i < n_functions; i++)
    if (is_constructor_or_main (get_name (self, i)) || (!is_sealed[i] && !from_sealed[i]))
      {
        from_others[i] = TRUE;
        gv_array_push (&queue, i);
      }
  spread (&walk, &queue, from_others);

  for (guint32 i = 0; i < n_functions; i++)
    if (from_sealed[i] && !from_others[i])
      self->verdicts[i] = GV_VERDICT_RUNTIME;
  gv_buckets_clear (&walk.outgoing);
}
