/* A loaded run: its files, its profile, and what is worked out once for it. Immutable. */

#pragma once

#include "analysis/gv-scope.h"

#include <gio/gio.h>

#define GV_TYPE_RUN (gv_run_get_type ())
G_DECLARE_FINAL_TYPE (GvRun, gv_run, GV, RUN, GObject)

struct _GvRun
{
  GObject parent_instance;

  GPtrArray *files;     /* GFile */
  GPtrArray *all_files; /* of the run, which are more if only some were opened */
  char *name;
  GvProfile *profile;
  gboolean has_own_code;
  GvScope *own_code; /* under My Code alone */
  GArray *findings;  /* GvFinding */
  GStrv advice;
};

/* Blocks. See gv_load_files() for @permille. */
GvRun *gv_run_load (GPtrArray *files, int *permille, GCancellable *cancellable, GError **error);

/* “callgrind.out.7”, or “callgrind.out.7 + 2” for three files. */
char *gv_files_dup_name (GPtrArray *files);

/* An array that holds only @file. */
GPtrArray *gv_files_new (GFile *file);
