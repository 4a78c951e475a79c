#include "formats/gv-siblings.h"

#include <string.h>

#define COMPRESSION_PATTERN "\\.(gz|bz2|xz|zst)"
#define SUFFIX_PATTERN "(\\.[0-9]+)?(-[0-9]{2,})?(" COMPRESSION_PATTERN ")?$"

/* A number after the last dot is a part, unless it is the process ID: that one belongs to the stem. */
static char *
find_stem (const char *name, guint64 pid)
{
  g_autoptr (GRegex) suffix = g_regex_new (SUFFIX_PATTERN, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
  g_autofree char *dot_pid = g_strdup_printf (".%" G_GUINT64_FORMAT, pid);
  g_autofree char *dash_pid = g_strdup_printf ("-%" G_GUINT64_FORMAT, pid);
  g_autoptr (GMatchInfo) match = NULL;
  int start = 0;

  g_regex_match (suffix, name, G_REGEX_MATCH_DEFAULT, &match);
  g_match_info_fetch_pos (match, 0, &start, NULL);

  for (int group = 1; group <= 2; group++)
    {
      g_autofree char *text = g_match_info_fetch (match, group);

      if (g_strcmp0 (text, group == 1 ? dot_pid : dash_pid) == 0)
        g_match_info_fetch_pos (match, group, NULL, &start);
    }
  return g_strndup (name, start);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = g_file_get_basename (*(GFile *const *) a);
  g_autofree char *second = g_file_get_basename (*(GFile *const *) b);

  return strverscmp (first, second);
}

/* A compressed copy beside a file is the same part. */
static gboolean
is_new_part (GHashTable *parts, const char *name)
{
  gboolean is_compressed =
      g_regex_match_simple (COMPRESSION_PATTERN "$", name, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);

  return g_hash_table_add (parts,
                           is_compressed ? g_strndup (name, strrchr (name, '.') - name) : g_strdup (name));
}

GPtrArray *
gv_find_run_files (GFile *file, guint64 pid, GCancellable *cancellable)
{
  g_autoptr (GRegex) suffix = g_regex_new ("^" SUFFIX_PATTERN, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
  g_autofree char *name = g_file_get_basename (file);
  g_autofree char *stem = find_stem (name, pid);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GFileEnumerator) children = NULL;
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) parts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GFileInfo *info = NULL;
  GFile *child;

  is_new_part (parts, name);
  g_ptr_array_add (files, g_object_ref (file));
  if (folder != NULL && pid != 0)
    children = g_file_enumerate_children (folder, "standard::name,standard::size,standard::type",
                                          G_FILE_QUERY_INFO_NONE, cancellable, NULL);

  while (children != NULL && g_file_enumerator_iterate (children, &info, &child, cancellable, NULL) &&
         info != NULL)
    {
      const char *other = g_file_info_get_name (info);

      if (g_file_info_get_file_type (info) == G_FILE_TYPE_REGULAR && g_file_info_get_size (info) > 0 &&
          g_str_has_prefix (other, stem) &&
          g_regex_match (suffix, other + strlen (stem), G_REGEX_MATCH_DEFAULT, NULL) &&
          is_new_part (parts, other))
        g_ptr_array_add (files, g_object_ref (child));
    }

  g_ptr_array_sort (files, compare_names);
  return files;
}
