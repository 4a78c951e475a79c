/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A frame with a source line names no object, and by default only the bare name of its file. Its neighbours
 * in memory tell whose it is: code between two functions of the C library, or of GLib, is theirs too. */

#include "analysis/ownership/gv-verdicts.h"

#include "core/names/gv-known-code.h"
#include "core/names/gv-name.h"

#include <stdlib.h>

/* No other object's code lies this close to the C library's, which is padded with tables on both sides. */
#define C_LIBRARY_MARGIN (96 << 10)
#define LIBRARY_SPAN (2 << 20)
#define SOURCE_FILE_SPAN (256 << 10)

/* Valgrind keeps more room than this between a program and its libraries. */
#define PROGRAM_GAP (4 << 20)

/* A landmark is a frame whose object is known. Those of other libraries are told by a hash of their prefix.
 */
enum
{
  MARK_NONE,
  MARK_OTHER,
  MARK_C_LIBRARY,
  MARK_LOADER,
  MARK_FIRST_LIBRARY
};

typedef struct
{
  guint64 address;
  guint64 mark;
  guint32 function;
  gboolean is_in_program;
} Place;

static int
compare_places (const void *a, const void *b)
{
  guint64 first = ((const Place *) a)->address;
  guint64 second = ((const Place *) b)->address;

  return (first > second) - (first < second);
}

static gboolean
has_known_name (GvVerdicts *self, guint32 function, GvKnownKind kind)
{
  const GvFunction *info = gv_profile_get_function (self->profile, function);

  return (gv_verdicts_read_name (self, function).traits & GV_NAME_PLAIN) &&
         gv_is_known (kind, gv_profile_get_string (self->profile, info->name));
}

static gboolean
may_be_in_program (GvVerdicts *self, const Place *place)
{
  guint32 object = gv_profile_get_function (self->profile, place->function)->object;

  return object != 0 ? object == self->program.executable
                     : !has_known_name (self, place->function, GV_KNOWN_LOADER_NAME);
}

/* From main, outwards as far as frames follow closely. */
static void
find_program (GvVerdicts *self, Place *places, gssize n_places)
{
  gssize start = 0;

  while (start < n_places && places[start].function != self->program.main)
    start++;
  for (int step = -1; start < n_places && step <= 1; step += 2)
    for (gssize i = start; i >= 0 && i < n_places && may_be_in_program (self, &places[i]); i += step)
      {
        if (i != start && ABS ((GvValue) places[i].address - places[i - step].address) >= PROGRAM_GAP)
          break;
        places[i].is_in_program = TRUE;
      }
}

static guint64
mark_by_name (GvVerdicts *self, guint32 function)
{
  const char *file = gv_verdicts_get_file (self, function);
  g_autofree char *name = gv_verdicts_dup_qualified_name (self, function);
  gsize start = *name == '_';
  gsize end;

  /* An inlined method or Rust function has a plain name too, such as “read”. */
  if (!g_str_has_suffix (file, ".c") && !g_str_has_suffix (file, ".S"))
    return MARK_NONE;
  if (gv_is_known (GV_KNOWN_LOADER_NAME, name))
    return MARK_LOADER;
  if (gv_verdicts_has_c_library_name (self, function))
    return MARK_C_LIBRARY;
  if ((end = gv_find_known_end (GV_KNOWN_LIBRARY_PREFIX, name)) == 0)
    return MARK_NONE;

  name[end] = '\0';
  if (gv_program_is_namesake (&self->program, name + start))
    return MARK_OTHER;
  return MAX (gv_hash_bytes (0, name + start, end - start), MARK_FIRST_LIBRARY);
}

static guint64
find_mark (GvVerdicts *self, const Place *place)
{
  const GvFunction *function = gv_profile_get_function (self->profile, place->function);
  const char *object = gv_path_get_base (gv_profile_get_string (self->profile, function->object));

  if (function->object != 0)
    return g_str_has_prefix (object, "ld-")                                           ? MARK_LOADER
           : g_str_has_prefix (object, "libc.") || g_str_has_prefix (object, "libc-") ? MARK_C_LIBRARY
                                                                                      : MARK_OTHER;
  if (self->verdicts[place->function] == GV_VERDICT_OWN)
    return MARK_OTHER;

  /* Programs have their own getline() and strdup(), but not the names that are reserved for the C library. */
  if (place->is_in_program && !has_known_name (self, place->function, GV_KNOWN_C_LIBRARY_NAME))
    return MARK_NONE;
  return mark_by_name (self, place->function);
}

static GvVerdict
get_verdict_of_mark (guint64 mark)
{
  return mark >= MARK_FIRST_LIBRARY ? GV_VERDICT_LIBRARY
         : mark > MARK_OTHER        ? GV_VERDICT_RUNTIME
                                    : GV_VERDICT_OPEN;
}

static gboolean
is_in_file_of (const GvVerdicts *self, const Place *place, const Place *landmark)
{
  return landmark->mark > MARK_OTHER &&
         ABS ((GvValue) place->address - landmark->address) < SOURCE_FILE_SPAN &&
         gv_profile_get_function (self->profile, place->function)->file ==
             gv_profile_get_function (self->profile, landmark->function)->file;
}

static guint64
infer_mark (const GvVerdicts *self, const Place *place, const Place *below, const Place *above)
{
  if (is_in_file_of (self, place, below) || is_in_file_of (self, place, above))
    return is_in_file_of (self, place, below) ? below->mark : above->mark;
  if (below->mark == above->mark && below->mark > MARK_OTHER)
    return above->address - below->address < LIBRARY_SPAN ? below->mark : MARK_NONE;

  /* In a static program the user's code and the library's touch. */
  if (place->is_in_program || (below->mark != MARK_NONE && above->mark != MARK_NONE &&
                               above->address - below->address < 2 * C_LIBRARY_MARGIN))
    return MARK_NONE;
  if ((below->mark == MARK_C_LIBRARY && place->address - below->address < C_LIBRARY_MARGIN) ||
      (above->mark == MARK_C_LIBRARY && above->address - place->address < C_LIBRARY_MARGIN))
    return MARK_C_LIBRARY;
  return MARK_NONE;
}

static void
settle (GvVerdicts *self, const Place *place, guint64 mark)
{
  if (self->verdicts[place->function] == GV_VERDICT_OPEN &&
      gv_profile_get_function (self->profile, place->function)->object == 0)
    self->verdicts[place->function] = get_verdict_of_mark (mark);
}

/* What lies in the program itself was not built by a distribution, whatever its path looks like. Nor is it
 * the C library's, just because its file is called “fileops.c”. */
static void
reclaim (GvVerdicts *self, const Place *place)
{
  guint32 file = gv_profile_get_function (self->profile, place->function)->file;
  const char *path = gv_profile_get_string (self->profile, file);
  GvVerdict verdict = self->verdicts[place->function];

  if (!place->is_in_program || verdict != self->file_verdicts[file])
    return;
  if ((verdict == GV_VERDICT_LIBRARY && !gv_is_known (GV_KNOWN_LIBRARY_FILE, path)) ||
      (verdict == GV_VERDICT_RUNTIME && gv_path_get_base (path) == path && g_str_has_suffix (path, ".c") &&
       !(gv_verdicts_read_name (self, place->function).traits & GV_NAME_RUNTIME) &&
       !gv_verdicts_has_c_library_name (self, place->function)))
    self->verdicts[place->function] = GV_VERDICT_OPEN;
}

void
gv_judge_by_addresses (GvVerdicts *self)
{
  const GvProfile *profile = self->profile;
  g_autofree Place *places = g_new0 (Place, profile->frames.len + 1);
  const Place nowhere = { 0 };
  const Place *below = &nowhere;
  gsize first_open = 0;
  gsize n_places = 0;

  for (gsize i = 0; i < profile->frames.len; i++)
    if (profile->frames.data[i].address != 0)
      places[n_places++] =
          (Place){ profile->frames.data[i].address, .function = profile->frames.data[i].function };
  qsort (places, n_places, sizeof *places, compare_places);
  find_program (self, places, (gssize) n_places);

  for (gsize i = 0; i < n_places; i++)
    {
      gboolean is_like_last = i > 0 && places[i].function == places[i - 1].function;

      reclaim (self, &places[i]);
      places[i].mark = is_like_last ? places[i - 1].mark : find_mark (self, &places[i]);
    }

  for (gsize i = 0; i <= n_places; i++)
    {
      if (i < n_places && places[i].mark == MARK_NONE)
        continue;
      for (; first_open < i; first_open++)
        settle (self, &places[first_open], infer_mark (self, &places[first_open], below, &places[i]));
      if (i < n_places)
        settle (self, &places[i], places[i].mark);
      first_open = i + 1;
      below = &places[i];
    }
}
