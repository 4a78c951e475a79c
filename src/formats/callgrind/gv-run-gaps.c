/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/callgrind/gv-dump.h"

#include <glib/gi18n.h>

static int
compare_parts (gconstpointer a, gconstpointer b)
{
  const GvPart *first = a;
  const GvPart *second = b;

  return first->number != second->number ? GV_COMPARE (first->number, second->number)
                                         : GV_COMPARE (first->thread, second->thread);
}

static char *
describe_missing_parts (guint64 from, guint64 to)
{
  g_autofree char *first = g_strdup_printf ("%" G_GUINT64_FORMAT, from);
  g_autofree char *last = g_strdup_printf ("%" G_GUINT64_FORMAT, to);

  return from == to ? g_strdup_printf (_("Part %s is missing."), first)
                    : g_strdup_printf (_("Parts %s to %s are missing."), first, last);
}

static char *
find_missing_part (const GvPart *parts, gsize n_parts)
{
  if (parts[0].number > 1)
    return describe_missing_parts (1, parts[0].number - 1);

  for (gsize i = 1; i < n_parts; i++)
    {
      const GvPart *part = &parts[i];
      const GvPart *before = &parts[i - 1];

      if (part->number - before->number > 1)
        return describe_missing_parts (before->number + 1, part->number - 1);
      if (part->number == before->number
              ? part->thread != before->thread && !gv_part_is_same_dump (part, before)
              : !gv_part_follows (part, before))
        return g_strdup (_("Its parts do not fit together in time, so some are from another run."));
    }

  if (parts[n_parts - 1].trigger != GV_TRIGGER_EXIT && parts[n_parts - 1].trigger != GV_TRIGGER_UNKNOWN)
    return g_strdup (
        _("The last part was written while the program still ran, and the later ones are missing."));
  return NULL;
}

static char *
describe_missing_thread (guint64 thread)
{
  g_autofree char *number = g_strdup_printf ("%" G_GUINT64_FORMAT, thread);

  return g_strdup_printf (_("Thread %s is missing."), number);
}

/* Threads are numbered from 1 without gaps, and a dump that no thread asked for holds all there have been. */
static char *
find_missing_thread (const GvPart *parts, gsize n_parts)
{
  guint64 highest = 0;
  guint64 next = 1;

  for (gsize i = 0; i < n_parts; i++)
    {
      gboolean is_last_of_dump = i + 1 == n_parts || parts[i + 1].number != parts[i].number;
      gboolean holds_all = parts[i].trigger == GV_TRIGGER_EXIT || parts[i].trigger == GV_TRIGGER_INTERVAL ||
                           parts[i].number == parts[n_parts - 1].number;

      highest = MAX (highest, parts[i].thread);
      next += parts[i].thread == next;
      if (is_last_of_dump && holds_all && next <= highest)
        return describe_missing_thread (next);
      if (is_last_of_dump)
        next = 1;
    }
  return NULL;
}

static gboolean
is_named (const GvProfile *profile, guint32 function, const char *name)
{
  const char *own = gv_profile_get_string (profile, gv_profile_get_function (profile, function)->name);
  gsize length = strlen (name);

  return strncmp (own, name, length) == 0 && (own[length] == '\0' || own[length] == '@');
}

static guint64
count_calls (const GvProfile *profile, const char *name)
{
  const GvCalls *calls = &profile->calls;
  guint64 count = 0;

  for (gsize i = 0; i < calls->arcs.len; i++)
    if (is_named (profile, calls->arcs.data[i].callee, name))
      count += calls->arc_counts.data[i];
  return count;
}

/* No header says how many threads there were, but the C library's calls do. */
static char *
find_missing_last_thread (const GvProfile *profile, guint64 highest, gboolean is_marked)
{
  guint64 n_created = count_calls (profile, "pthread_create");
  guint64 n_started = count_calls (profile, "start_thread");

  if (n_created > n_started && (highest == 1 || n_started > 0))
    return g_strdup (_("The program created more threads than are here. Unless it ended before they ran, their figures are missing."));

  /* If the code around main() was counted, so was any start of a thread. */
  if (highest == 1 && !is_marked && count_calls (profile, "exit") == 0)
    return g_strdup (_("Only thread 1 is here, and nothing shows that it was the only one."));
  return NULL;
}

char *
gv_find_run_gap (const GvProfile *profile, gboolean is_marked)
{
  gsize n_parts = profile->calls.parts.len;
  g_autofree GvPart *parts = g_memdup2 (profile->calls.parts.data, n_parts * sizeof *parts);
  guint64 highest;
  char *gap;

  if (n_parts == 0)
    return NULL;

  qsort (parts, n_parts, sizeof *parts, compare_parts);
  highest = parts[n_parts - 1].thread;
  if ((gap = find_missing_part (parts, n_parts)) != NULL || highest == 0 ||
      (gap = find_missing_thread (parts, n_parts)) != NULL)
    return gap;
  return find_missing_last_thread (profile, highest, is_marked);
}
