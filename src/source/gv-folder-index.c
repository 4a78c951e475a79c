/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "source/gv-folder-index.h"

#include "core/gv-array.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#define ENTRIES_PER_CLOCK_READING 256

typedef struct
{
  guint32 folder;
  guint32 previous; /* the last entry of the same name, counted from 1; or 0 */
} Entry;

struct _GvFolderIndex
{
  GPtrArray *folders; /* breadth first */
  guint n_read;
  gboolean is_cut;
  dev_t device;

  GV_ARRAY (Entry) entries;
  GStringChunk *names;
  GHashTable *last_of_name;

  guint entries_left;
  GTimeSpan time_left;
};

GvFolderIndex *
gv_folder_index_new (const char *folder, guint max_entries, GTimeSpan max_time)
{
  GvFolderIndex *self = g_new0 (GvFolderIndex, 1);

  self->folders = g_ptr_array_new_with_free_func (g_free);
  self->names = g_string_chunk_new (1 << 16);
  self->last_of_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->entries_left = max_entries;
  self->time_left = max_time;
  g_ptr_array_add (self->folders, g_strdup (folder));
  return self;
}

void
gv_folder_index_free (GvFolderIndex *self)
{
  g_ptr_array_unref (self->folders);
  gv_array_clear (&self->entries);
  g_string_chunk_free (self->names);
  g_hash_table_unref (self->last_of_name);
  g_free (self);
}

const char *
gv_folder_index_get_folder (const GvFolderIndex *self)
{
  return self->folders->pdata[0];
}

/* Links are not followed, so the walk cannot loop. */
static gboolean
is_folder (DIR *parent, const struct dirent *entry)
{
  struct stat status;

  if (entry->d_type != DT_UNKNOWN)
    return entry->d_type == DT_DIR;
  return fstatat (dirfd (parent), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
         S_ISDIR (status.st_mode);
}

static void
add_file (GvFolderIndex *self, guint32 folder, const char *name)
{
  gpointer key = NULL;
  gpointer last = NULL;

  if (!g_hash_table_lookup_extended (self->last_of_name, name, &key, &last))
    key = g_string_chunk_insert (self->names, name);
  gv_array_push (&self->entries, (Entry){ folder, GPOINTER_TO_UINT (last) });
  g_hash_table_insert (self->last_of_name, key, GSIZE_TO_POINTER (self->entries.len));
}

/* Other file systems may be remote, or made up like /proc. */
static DIR *
open_folder (GvFolderIndex *self, guint32 folder)
{
  struct stat status;

  if (fstatat (AT_FDCWD, self->folders->pdata[folder], &status, AT_NO_AUTOMOUNT) != 0)
    return NULL;
  if (folder == 0)
    self->device = status.st_dev;
  return status.st_dev == self->device ? opendir (self->folders->pdata[folder]) : NULL;
}

static void
read_folder (GvFolderIndex *self, guint32 folder, gint64 deadline)
{
  DIR *stream = open_folder (self, folder);
  const struct dirent *entry;

  if (stream == NULL)
    return;

  while ((entry = readdir (stream)) != NULL)
    {
      if (entry->d_name[0] == '.' || g_str_equal (entry->d_name, "node_modules"))
        continue;

      self->is_cut = self->entries_left == 0 || (self->entries_left % ENTRIES_PER_CLOCK_READING == 0 &&
                                                 g_get_monotonic_time () > deadline);
      if (self->is_cut)
        break;

      self->entries_left--;
      if (is_folder (stream, entry))
        g_ptr_array_add (self->folders, g_build_filename (self->folders->pdata[folder], entry->d_name, NULL));
      else
        add_file (self, folder, entry->d_name);
    }
  closedir (stream);
}

void
gv_folder_index_fill (GvFolderIndex *self, GCancellable *cancellable)
{
  gint64 deadline = g_get_monotonic_time () + self->time_left;

  while (self->n_read < self->folders->len && !self->is_cut && self->time_left > 0 &&
         !g_cancellable_is_cancelled (cancellable))
    {
      read_folder (self, self->n_read++, deadline);
      self->time_left = deadline - g_get_monotonic_time ();
    }
}

gboolean
gv_folder_index_is_complete (const GvFolderIndex *self)
{
  return self->n_read == self->folders->len && !self->is_cut;
}

GStrv
gv_folder_index_lookup (const GvFolderIndex *self, const char *name)
{
  guint32 last = GPOINTER_TO_UINT (g_hash_table_lookup (self->last_of_name, name));
  gsize count = 0;
  GStrv paths;

  for (guint32 i = last; i != 0; i = self->entries.data[i - 1].previous)
    count++;

  paths = g_new0 (char *, count + 1);
  for (guint32 i = last; i != 0; i = self->entries.data[i - 1].previous)
    paths[--count] = g_build_filename (self->folders->pdata[self->entries.data[i - 1].folder], name, NULL);
  return paths;
}
