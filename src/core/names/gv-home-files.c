/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A function is recorded under the file of its first instruction, which an optimiser often takes from inlined
 * code: rank() of shop.cpp comes as a function of stl_iterator.h. Without calls it even comes once for every
 * file that was inlined into it. Among the files that it has lines in, its home is the one that is least like
 * something to inline from. */

#include "core/names/gv-home-files.h"

#include "core/names/gv-known-code.h"
#include "core/names/gv-name.h"

typedef enum
{
  RANK_UNTRIED,
  RANK_RUNTIME,
  RANK_LIBRARY,
  RANK_HEADER,
  RANK_SOURCE,
  RANK_NAMESAKE, /* a library's file for a function of that library, which may have the user's code inlined */
} Rank;

/* All levels, contexts and pieces of one function share it. */
typedef struct
{
  guint32 name;
  guint32 object;
  guint32 file;
} Key;

typedef struct
{
  char *namespace; /* or NULL */
  guint32 home;
  Rank rank;
  guint32 n_lines;
  gboolean is_ambiguous; /* static functions of two files may share the name */
} Search;

typedef struct
{
  guint32 search;
  guint32 file;
} Tally;

typedef struct
{
  GvProfile *profile;
  gboolean comes_in_pieces;
  guint8 *ranks; /* by string */
  GvIndex keys;
  GV_ARRAY (Search) searches;
  GvIndex tallies;
  GvIds n_lines;
} Finder;

static Rank
rank_file (Finder *self, guint32 file)
{
  const char *path = gv_profile_get_string (self->profile, file);

  if (self->ranks[file] == RANK_UNTRIED)
    self->ranks[file] = file == 0 || gv_is_known (GV_KNOWN_RUNTIME_FILE, path) ? RANK_RUNTIME
                        : gv_is_known (GV_KNOWN_LIBRARY_FILE, path)            ? RANK_LIBRARY
                        : gv_is_header (path)                                  ? RANK_HEADER
                                                                               : RANK_SOURCE;
  return self->ranks[file];
}

static Rank
rank_file_for (Finder *self, const Search *search, guint32 file)
{
  const char *path = gv_profile_get_string (self->profile, file);
  Rank rank = rank_file (self, file);

  if (rank == RANK_LIBRARY && search->namespace != NULL &&
      gv_text_has_word (path + gv_find_known_end (GV_KNOWN_LIBRARY_FILE, path), search->namespace))
    return RANK_NAMESAKE;
  return rank;
}

static Key
get_key (const Finder *self, const GvFunction *function)
{
  return (Key){ function->name, function->object, self->comes_in_pieces ? 0 : function->file };
}

static gboolean
may_be_away_from_home (Finder *self, const GvFunction *function)
{
  const char *path = gv_profile_get_string (self->profile, function->file);
  Rank rank = rank_file (self, function->file);

  if (function->file == 0 || rank == RANK_SOURCE || (function->flags & GV_FUNCTION_UNNAMED))
    return FALSE;

  /* The user's own inlined code stays apart in a profile without calls, and a template is at home in a
   * header. */
  if (rank == RANK_HEADER)
    return !self->comes_in_pieces &&
           strchr (gv_profile_get_string (self->profile, function->name), '<') == NULL;
  return gv_is_header (path) || g_str_has_suffix (path, ".rs");
}

static void
start_search (Finder *self, const GvFunction *function)
{
  const char *name = gv_profile_get_string (self->profile, function->name);
  Key key = get_key (self, function);
  g_autofree char *qualified = NULL;
  const char *scope_end;
  Search search = { .home = GV_NONE };

  if (gv_index_intern (&self->keys, &key) < self->searches.len)
    return;

  qualified = gv_name_get_qualified (name);
  if (!gv_is_runtime_name (name, qualified) || gv_is_known (GV_KNOWN_SHELL_NAME, qualified))
    {
      scope_end = strstr (qualified, "::");
      search.namespace = scope_end != NULL ? g_strndup (qualified, scope_end - qualified) : NULL;
      search.home = function->file;
      search.rank = rank_file_for (self, &search, function->file);
    }
  gv_array_push (&self->searches, search);
}

/* GV_NONE if the function stays where it is. */
static guint32
find_search (const Finder *self, const GvFunction *function)
{
  Key key = get_key (self, function);
  guint32 index = gv_index_lookup (&self->keys, &key);

  return index != GV_NONE && self->searches.data[index].home != GV_NONE ? index : GV_NONE;
}

static void
count_lines (Finder *self, guint32 search, guint32 file, guint32 n_lines)
{
  guint32 index = gv_index_intern (&self->tallies, &((Tally){ search, file }));

  if (index == self->n_lines.len)
    gv_array_push (&self->n_lines, 0);
  self->n_lines.data[index] += n_lines;
}

static void
count_block (Finder *self, guint32 search, gsize block)
{
  GvPositionIter iter;
  guint32 file = 0;
  guint32 n_lines = 0;

  gv_position_iter_init (&iter, &self->profile->calls.positions, block, self->profile->n_columns);
  for (; gv_position_iter_next (&iter); n_lines++)
    if (iter.record.position.file != file)
      {
        count_lines (self, search, file, n_lines);
        file = iter.record.position.file;
        n_lines = 0;
      }
  count_lines (self, search, file, n_lines);
}

static void
consider_file (Finder *self, Search *search, guint32 file, guint32 n_lines)
{
  Rank rank = rank_file_for (self, search, file);

  search->is_ambiguous |= self->comes_in_pieces && search->namespace == NULL && rank == RANK_SOURCE &&
                          search->rank == RANK_SOURCE;
  if (rank > search->rank || (rank == search->rank && n_lines > search->n_lines))
    {
      search->home = file;
      search->rank = rank;
      search->n_lines = n_lines;
    }
}

void
gv_find_home_files (GvProfile *profile)
{
  const GvPositions *positions = &profile->calls.positions;
  g_autofree guint8 *ranks = g_new0 (guint8, gv_strings_get_count (profile->strings));
  Finder self = { profile, !gv_profile_has (profile, GV_HAS_CALLERS), ranks };
  GvFunction *functions = profile->functions.keys;
  guint32 index;

  for (guint32 i = 0; positions->blocks.len > 0 && i < profile->functions.len; i++)
    if (may_be_away_from_home (&self, &functions[i]))
      start_search (&self, &functions[i]);

  for (gsize block = 0; self.searches.len > 0 && block < positions->blocks.len; block++)
    if ((index = find_search (&self, &functions[positions->blocks.data[block].function])) != GV_NONE &&
        self.searches.data[index].rank != RANK_NAMESAKE)
      count_block (&self, index, block);

  for (guint32 i = 0; i < self.tallies.len; i++)
    {
      Tally tally = gv_index_key (&self.tallies, Tally, i);

      consider_file (&self, &self.searches.data[tally.search], tally.file, self.n_lines.data[i]);
    }

  for (guint32 i = 0; self.searches.len > 0 && i < profile->functions.len; i++)
    if (may_be_away_from_home (&self, &functions[i]) &&
        (index = find_search (&self, &functions[i])) != GV_NONE && !self.searches.data[index].is_ambiguous &&
        self.searches.data[index].rank > rank_file_for (&self, &self.searches.data[index], functions[i].file))
      functions[i].file = self.searches.data[index].home;

  for (gsize i = 0; i < self.searches.len; i++)
    g_free (self.searches.data[i].namespace);
  gv_index_clear (&self.keys);
  gv_array_clear (&self.searches);
  gv_index_clear (&self.tallies);
  gv_array_clear (&self.n_lines);
}
