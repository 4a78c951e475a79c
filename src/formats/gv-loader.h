/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the reader of each format provides. A new one also needs a row in the table in gv-loader.c. */

#pragma once

#include "core/gv-builder.h"
#include "formats/input/gv-input.h"

typedef struct
{

  /* Points at the first sign of the format in @head, or returns NULL; the loader with the earliest wins. A
   * weak sign, which a recorded command could imitate, counts only if @is_all, and is given as the end of
   * @head. */
  const char *(*recognize) (GvText head, gboolean is_all);

  /* Reads to the end of @input. After an error, the input's line is the one to blame. */
  gboolean (*load) (gpointer state, GvInput *input, GvBuilder *builder, GError **error);

  /* Only for a format whose runs can span files. The state, otherwise NULL, lasts through them all. */
  gpointer (*new_state) (void);
  void (*finish_run) (gpointer state, GvBuilder *builder);
  GDestroyNotify free_state;
} GvLoader;

extern const GvLoader gv_dhat_loader;
extern const GvLoader gv_massif_loader;
extern const GvLoader gv_callgrind_loader;

/* Why Valgrind may have seen no allocation, and the options that help. */
const char *gv_advise_on_empty_heap (void);

/* Chooses by content, and leaves the cursor behind any byte order mark and blank lines. */
const GvLoader *gv_loader_choose (GvInput *input, GError **error);
