/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/gv-run.h"

#include "analysis/findings/gv-advice.h"
#include "analysis/findings/gv-findings.h"
#include "formats/gv-load.h"
#include "formats/gv-siblings.h"
#include "model/gv-program.h"

#include <malloc.h>

#define LARGE_ARRAY_BYTES (1 << 20)
#define STAMP_ATTRIBUTES "standard::type,standard::size,time::modified,etag::value,id::file"

G_DEFINE_FINAL_TYPE (GvRun, gv_run, G_TYPE_OBJECT)

static void
gv_run_finalize (GObject *object)
{
  GvRun *self = GV_RUN (object);

  g_object_unref (self->file);
  g_ptr_array_unref (self->files);
  g_hash_table_unref (self->stamps);
  g_array_unref (self->findings);
  g_object_unref (self->own_code);
  g_object_unref (self->profile);
  g_strfreev (self->advice);
  g_free (self->name);
  g_free (self->program);

#ifdef __GLIBC__
  malloc_trim (0);
#endif

  G_OBJECT_CLASS (gv_run_parent_class)->finalize (object);
}

static void
gv_run_class_init (GvRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_run_finalize;

#ifdef M_MMAP_THRESHOLD
  /* Left alone, glibc raises this as large arrays are freed, and each worker's arena then keeps theirs. */
  mallopt (M_MMAP_THRESHOLD, LARGE_ARRAY_BYTES);
#endif
}

static void
gv_run_init (GvRun *self)
{
}

static GFileInfo *
read_stamp (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GFileInfo) stamp =
      g_file_query_info (file, STAMP_ATTRIBUTES, G_FILE_QUERY_INFO_NONE, cancellable, NULL);

  return stamp != NULL && g_file_info_get_file_type (stamp) == G_FILE_TYPE_REGULAR ? g_steal_pointer (&stamp)
                                                                                   : NULL;
}

gboolean
gv_run_is_older_than (const GvRun *self, GFile *file)
{
  GFileInfo *old = g_hash_table_lookup (self->stamps, file);
  g_autoptr (GFileInfo) new = old != NULL ? read_stamp (file, NULL) : NULL;

  return new != NULL && (g_file_info_get_size (old) != g_file_info_get_size (new) ||
                         g_strcmp0 (g_file_info_get_etag (old), g_file_info_get_etag (new)) != 0 ||
                         g_strcmp0 (g_file_info_get_attribute_string (old, G_FILE_ATTRIBUTE_ID_FILE),
                                    g_file_info_get_attribute_string (new, G_FILE_ATTRIBUTE_ID_FILE)) != 0);
}

static GHashTable *
new_file_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, free_value);
}

GPtrArray *
gv_pick_one_file_per_run (GPtrArray *files)
{
  GPtrArray *picked = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) covered = new_file_table (NULL);

  for (guint i = 0; i < files->len; i++)
    {
      GFile *file = files->pdata[i];
      g_autoptr (GPtrArray) members = NULL;

      if (g_hash_table_contains (covered, file))
        continue;
      g_ptr_array_add (picked, g_object_ref (file));
      members = i + 1 < files->len ? gv_list_run_files (&file, 1, NULL) : NULL;
      for (guint j = 0; members != NULL && j < members->len; j++)
        g_hash_table_add (covered, g_object_ref (members->pdata[j]));
    }
  return picked;
}

/* “callgrind.out.7”, or “callgrind.out.7 + 2” for three files. */
static char *
dup_name (GFile *opened, GPtrArray *files)
{
  gboolean is_taken = g_ptr_array_find_with_equal_func (files, opened, (GEqualFunc) g_file_equal, NULL);
  g_autofree char *name = gv_file_dup_display_name (is_taken ? opened : files->pdata[0]);

  return files->len > 1 ? g_strdup_printf ("%s + %u", name, files->len - 1) : g_steal_pointer (&name);
}

GvRun *
gv_run_load (GFile *file, gboolean is_alone, int *permille, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) members = gv_list_run_files (&file, 1, cancellable);
  g_autoptr (GHashTable) stamps = new_file_table (g_object_unref);
  GPtrArray *files = NULL;
  gint64 modified = 0;
  guint n_left_out = 0;
  GvProfile *profile;
  GvRun *self;

  for (guint i = 0; i < members->len; i++)
    {
      g_autoptr (GFileInfo) stamp = read_stamp (members->pdata[i], cancellable);

      if (stamp != NULL && is_alone && !g_file_equal (members->pdata[i], file))
        n_left_out += g_file_info_get_size (stamp) > 0;
      else if (stamp != NULL)
        {
          modified = MAX (modified,
                          (gint64) g_file_info_get_attribute_uint64 (stamp, G_FILE_ATTRIBUTE_TIME_MODIFIED));
          g_hash_table_insert (stamps, g_object_ref (members->pdata[i]), g_steal_pointer (&stamp));
        }
    }

  profile = is_alone ? gv_load_files (&file, 1, permille, cancellable, error)
                     : gv_load_whole_run (&file, 1, &files, permille, cancellable, error);
  if (profile == NULL)
    return NULL;
  if (is_alone)
    g_ptr_array_add (files = g_ptr_array_new_with_free_func (g_object_unref), g_object_ref (file));

  self = g_object_new (GV_TYPE_RUN, NULL);
  self->file = g_object_ref (file);
  self->is_alone = is_alone;
  self->files = files;
  self->n_left_out = n_left_out;
  self->stamps = g_steal_pointer (&stamps);
  self->modified = g_hash_table_size (self->stamps) > 0 ? modified : g_get_real_time () / G_USEC_PER_SEC;
  self->name = dup_name (file, files);
  self->program = gv_identify_program (profile->command, file);
  self->profile = profile;
  self->own_code = gv_scope_new (profile, &(GvScopeOptions){ .filter.my_code = TRUE });
  self->has_own_code = gv_ownership_has_own_code (self->own_code->ownership);
  self->findings = gv_find_problems (self->own_code);
  self->advice = gv_list_advice (self->own_code);
  return self;
}
