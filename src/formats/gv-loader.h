/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the reader of each format derives from. An instance reads the files of one run. */

#pragma once

#include "core/gv-builder.h"
#include "formats/input/gv-input.h"

#define GV_TYPE_LOADER (gv_loader_get_type ())
G_DECLARE_DERIVABLE_TYPE (GvLoader, gv_loader, GV, LOADER, GObject)

struct _GvLoaderClass
{
  GObjectClass parent_class;

  /* Points at the first sign of the format in @head, or returns NULL; the loader with the earliest wins. A
   * weak sign, which a recorded command could imitate, counts only if @is_all, and is given as the end of
   * @head. */
  const char *(*recognize) (GvText head, gboolean is_all);

  /* Reads to the end of @input. After an error, the input's line is the one to blame. */
  gboolean (*load) (GvLoader *self, GvInput *input, GvBuilder *builder, GError **error);

  /* Set by formats whose runs can span files: called after the last of them. */
  void (*finish_run) (GvLoader *self, GvBuilder *builder);
};

#define GV_TYPE_DHAT_LOADER (gv_dhat_loader_get_type ())
G_DECLARE_FINAL_TYPE (GvDhatLoader, gv_dhat_loader, GV, DHAT_LOADER, GvLoader)

#define GV_TYPE_MASSIF_LOADER (gv_massif_loader_get_type ())
G_DECLARE_FINAL_TYPE (GvMassifLoader, gv_massif_loader, GV, MASSIF_LOADER, GvLoader)

#define GV_TYPE_CALLGRIND_LOADER (gv_callgrind_loader_get_type ())
G_DECLARE_FINAL_TYPE (GvCallgrindLoader, gv_callgrind_loader, GV, CALLGRIND_LOADER, GvLoader)

/* Why Valgrind may have seen no allocation, and the options that help. */
const char *gv_advise_on_empty_heap (void);

/* Chooses by content, and leaves the cursor behind any byte order mark and blank lines. */
GType gv_loader_choose (GvInput *input, GError **error);
