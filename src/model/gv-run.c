#include "model/gv-run.h"

#include "analysis/gv-advice.h"
#include "analysis/gv-findings.h"
#include "formats/gv-load.h"
#include "formats/gv-siblings.h"

#include <malloc.h>

#define LARGE_ARRAY_BYTES (1 << 20)

G_DEFINE_FINAL_TYPE (GvRun, gv_run, G_TYPE_OBJECT)

static void
gv_run_finalize (GObject *object)
{
  GvRun *self = GV_RUN (object);

  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->all_files);
  g_array_unref (self->findings);
  g_object_unref (self->own_code);
  g_object_unref (self->profile);
  g_strfreev (self->advice);
  g_free (self->name);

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

GPtrArray *
gv_files_new (GFile *file)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (files, g_object_ref (file));
  return files;
}

char *
gv_files_dup_name (GPtrArray *files)
{
  g_autofree char *name = gv_file_dup_display_name (g_ptr_array_index (files, 0));

  return files->len > 1 ? g_strdup_printf ("%s + %u", name, files->len - 1) : g_steal_pointer (&name);
}

GvRun *
gv_run_load (GPtrArray *files, int *permille, GCancellable *cancellable, GError **error)
{
  GvProfile *profile =
      gv_load_files ((GFile *const *) files->pdata, files->len, permille, cancellable, error);
  GvRun *self;

  if (profile == NULL)
    return NULL;

  self = g_object_new (GV_TYPE_RUN, NULL);
  self->files = g_ptr_array_ref (files);
  self->all_files = profile->calls.parts.len > 0
                        ? gv_find_run_files (g_ptr_array_index (files, 0), profile->pid, cancellable)
                        : g_ptr_array_ref (files);
  self->name = gv_files_dup_name (files);
  self->profile = profile;
  self->has_own_code = gv_profile_has_own_code (profile);
  self->own_code = gv_scope_new (profile, &(GvScopeOptions){ .filter.my_code = TRUE });
  self->findings = gv_find_problems (self->own_code);
  self->advice = gv_list_advice (profile);
  return self;
}
