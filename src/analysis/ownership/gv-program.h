/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The program that was profiled, as far as the profile tells: what it is called, and where it comes from. */

#pragma once

#include "core/gv-profile.h"

typedef struct
{
  const GvProfile *profile;
  guint32 executable; /* a string; 0 if the profile does not tell */
  guint32 main;       /* a function, or GV_NONE */
  const char *main_file;
  gsize package_length; /* how much of that path is a package's folder, if it lies in one */
  gsize project_length; /* how much of it the program's other sources likely share; 0 if unknown */
  char *path;
  char *name; /* without folder, version or hash: “clang” */
  gboolean is_installed;
  gboolean has_objects; /* Cachegrind and execution trees name none */
} GvProgram;

void gv_program_init (GvProgram *self, const GvProfile *profile);
void gv_program_clear (GvProgram *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvProgram, gv_program_clear)

/* Whether a library, namespace or crate of this name is likely the program's own: “jq” of libjq, “shop_core”.
 */
gboolean gv_program_is_namesake (const GvProgram *self, const char *name);

/* For an object or a source that lies among other people's. */
gboolean gv_program_owns_installed_object (const GvProgram *self, const char *path);
gboolean gv_program_owns_packaged_file (const GvProgram *self, const char *path);

gboolean gv_program_is_in_project (const GvProgram *self, const char *path);

static inline gboolean
gv_program_has_sources (const GvProgram *self)
{
  return *self->main_file != '\0';
}

/* The object that holds the program itself, as a string; 0 if the profile does not tell. */
guint32 gv_find_executable (const GvProfile *profile);
