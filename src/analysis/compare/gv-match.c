/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/compare/gv-match.h"

#include "analysis/ownership/gv-program.h"
#include "core/names/gv-address-match.h"
#include "core/names/gv-name.h"
#include "core/names/gv-naming.h"

/* How many folders may be needed to tell apart files of one name. */
#define MAX_FOLDERS 8

typedef struct
{
  const GvProfile *profile;
  guint32 executable;
  guint32 main_file;
  const char *root; /* a path that starts with the folder of all the user's sources */
  gsize root_length;
  guint64 *name_hashes; /* for each string; 0 until needed */
} Side;

static guint32
find_main_file (const GvProfile *profile)
{
  for (guint32 i = 0; i < profile->functions.len; i++)
    {
      const GvFunction *function = gv_profile_get_function (profile, i);
      const char *name = gv_profile_get_string (profile, function->name);

      /* Cachegrind also lists main under the headers that were inlined into it. */
      if ((g_str_equal (name, "main") || g_str_equal (name, "{main}")) &&
          !g_str_has_suffix (gv_profile_get_string (profile, function->file), ".h"))
        return function->file;
    }
  return 0;
}

static gboolean
has_file_named (const GvProfile *profile, const char *base)
{
  for (guint32 i = 0; i < profile->functions.len; i++)
    if (g_str_equal (
            gv_path_get_base (gv_profile_get_string (profile, gv_profile_get_function (profile, i)->file)),
            base))
      return TRUE;
  return FALSE;
}

static void
find_root (Side *side, const guint8 *owners)
{
  for (guint32 i = 0; i < side->profile->functions.len; i++)
    {
      const char *path =
          gv_profile_get_string (side->profile, gv_profile_get_function (side->profile, i)->file);

      if (owners[i] == GV_OWNER_SYSTEM || owners[i] == GV_OWNER_SHOWN_LIBRARY || *path != '/')
        continue;
      if (side->root == NULL)
        {
          side->root = path;
          side->root_length = gv_path_get_base (path) - path;
        }
      while (side->root_length > 1 &&
             (side->root[side->root_length - 1] != '/' || strncmp (path, side->root, side->root_length) != 0))
        side->root_length--;
    }
}

/* Two files with main() count as one if each run has only its own, as with before.c and after.c. */
static void
find_renamed_main_file (Side sides[2])
{
  guint32 files[2] = { find_main_file (sides[0].profile), find_main_file (sides[1].profile) };

  for (int side = 0; side < 2; side++)
    if (files[side] == 0 || has_file_named (sides[!side].profile, gv_path_get_base (gv_profile_get_string (
                                                                      sides[side].profile, files[side]))))
      return;
  sides[0].main_file = files[0];
  sides[1].main_file = files[1];
}

/* Scripts put paths and lines in names: “f /src/a.py:12”, “{closure:/src/a.php:5-5}”. Only the file's name
 * stays. */
static char *
strip_paths (const char *name)
{
  static GRegex *regex;

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, g_regex_new ("(?<=[ :])/[^:]{0,4096}/|:[0-9]+(-[0-9]+)?(?=\\}?$)",
                                            G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL));
  if (strstr (name, " /") == NULL && strstr (name, ":/") == NULL)
    return g_strdup (name);
  return g_regex_replace_literal (regex, name, -1, 0, "", G_REGEX_MATCH_DEFAULT, NULL);
}

static guint64
hash_name (Side *side, guint32 string, GvGrouping grouping)
{
  if (side->name_hashes[string] == 0)
    {
      const char *name = gv_profile_get_string (side->profile, string);
      g_autofree char *normal =
          grouping == GV_GROUP_BY_CLASS ? gv_name_get_scope (name) : gv_name_normalize (name);
      g_autofree char *bare = strip_paths (normal);

      side->name_hashes[string] = gv_hash_text (bare != NULL ? bare : normal);
    }
  return side->name_hashes[string];
}

static guint64
hash_object (const Side *side, guint32 object)
{
  const char *base = gv_path_get_base (gv_profile_get_string (side->profile, object));
  const char *version = strstr (base, ".so");

  if (object == side->executable && object != 0)
    return 1;
  return gv_hash_bytes (0, base, version != NULL ? (gsize) (version - base) : strlen (base));
}

static guint64
hash_file (const Side *side, guint32 file, guint n_folders)
{
  const char *path = gv_profile_get_string (side->profile, file);

  if (file == side->main_file && file != 0)
    return 1;
  if (side->root != NULL && strncmp (path, side->root, side->root_length) == 0)
    path += side->root_length;
  return gv_hash_text (gv_path_get_tail (path, n_folders));
}

/* Each depth adds a folder to the file. */
static guint64
identify (Side *side, guint32 index, GvGrouping grouping, guint depth)
{
  const GvFunction *function = gv_profile_get_function (side->profile, index);
  gboolean has_address = gv_function_get_address (side->profile, index, NULL);
  guint64 name;
  guint64 origin;

  if (function->flags & GV_FUNCTION_PLACEHOLDER)
    return ~hash_name (side, function->name, GV_GROUP_BY_NAME);
  if (grouping == GV_GROUP_BY_OBJECT)
    return hash_object (side, function->object);
  if (grouping == GV_GROUP_BY_FILE)
    return hash_file (side, function->file, depth);

  /* An address is matched later, within its file or object. */
  name = has_address ? gv_hash_text ("") : hash_name (side, function->name, grouping);
  if (grouping == GV_GROUP_BY_CLASS || (grouping == GV_GROUP_BY_NAME && !has_address))
    return name;

  origin =
      function->file != 0 ? hash_file (side, function->file, depth) : hash_object (side, function->object);
  return gv_hash_mix (name, origin);
}

/* Flags the identities that one run gives to functions of two different files. */
static void
find_clashes (const Side *side, const guint64 *identities, GvIndex *clashes)
{
  g_auto (GvIndex) seen = { 0 };
  g_autofree guint32 *files = gv_ids_new_unset (side->profile->functions.len);

  for (guint32 i = 0; i < side->profile->functions.len; i++)
    {
      guint32 file = gv_profile_get_function (side->profile, i)->file;
      guint32 index = gv_index_intern (&seen, &identities[i]);

      if (files[index] == GV_NONE)
        files[index] = file;
      else if (files[index] != file)
        gv_index_intern (clashes, &identities[i]);
    }
}

void
gv_match_functions (GvOwnership *const runs[2], GvGrouping grouping, guint64 *identities[2])
{
  GvProfile *profiles[2] = { gv_ownership_get_profile (runs[0]), gv_ownership_get_profile (runs[1]) };
  gboolean uses_files = gv_grouping_is_by_function (grouping) || grouping == GV_GROUP_BY_FILE;
  Side sides[2];

  for (int side = 0; side < 2; side++)
    {
      sides[side] = (Side){ profiles[side], gv_find_executable (profiles[side]),
                            .name_hashes = g_new0 (guint64, gv_strings_get_count (profiles[side]->strings)) };
      find_root (&sides[side], gv_ownership_get_owners (runs[side]));
      identities[side] = g_new0 (guint64, profiles[side]->functions.len);
    }
  find_renamed_main_file (sides);

  for (guint depth = 0; depth <= (uses_files ? MAX_FOLDERS : 0); depth++)
    {
      g_auto (GvIndex) clashes = { 0 };

      for (int side = 0; side < 2 && depth > 0; side++)
        find_clashes (&sides[side], identities[side], &clashes);
      if (depth > 0 && clashes.len == 0)
        break;

      for (int side = 0; side < 2; side++)
        for (guint32 i = 0; i < profiles[side]->functions.len; i++)
          if (depth == 0 || gv_index_lookup (&clashes, &identities[side][i]) != GV_NONE)
            identities[side][i] = identify (&sides[side], i, grouping, depth);
    }

  if (gv_grouping_names_functions (grouping))
    gv_match_addresses (profiles, identities);

  g_free (sides[0].name_hashes);
  g_free (sides[1].name_hashes);
}
