/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A loaded run: its files, its profile, and what is worked out once for it. Immutable. */

#pragma once

#include "analysis/gv-scope.h"

#include <gio/gio.h>

#define GV_TYPE_RUN (gv_run_get_type ())
G_DECLARE_FINAL_TYPE (GvRun, gv_run, GV, RUN, GObject)

struct _GvRun
{
  GObject parent_instance;

  GFile *file;        /* the one that the user opened */
  gboolean is_alone;  /* the user wants it without the other parts and threads */
  GPtrArray *files;   /* GFile: those whose figures were added up */
  guint n_left_out;   /* of the run's files, as @file is alone */
  GHashTable *stamps; /* GFile to GFileInfo: the regular files as they were before they were read */
  gint64 modified;    /* when the last of them was written, or a pipe was read, in seconds */
  char *name;
  char *program; /* see gv_identify_program() */
  GvProfile *profile;
  gboolean has_own_code;
  GvScope *own_code; /* under My Code alone */
  GArray *findings;  /* GvFinding */
  GStrv advice;
};

/* Blocks. See gv_load_files() for @permille. */
GvRun *gv_run_load (GFile *file, gboolean is_alone, int *permille, GCancellable *cancellable, GError **error);

/* Whether @file, one of those with a stamp, has been written since. */
gboolean gv_run_is_older_than (const GvRun *self, GFile *file);

/* @files without those that belong to the run of an earlier one. Blocks. */
GPtrArray *gv_pick_one_file_per_run (GPtrArray *files);
