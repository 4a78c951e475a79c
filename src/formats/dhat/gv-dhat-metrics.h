/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/gv-builder.h"

/* What a DHAT file says that it recorded, and in which words. */
typedef struct
{
  gboolean has_lifetimes;
  gboolean has_accesses;
  const char *verb;        /* “Allocated” */
  const char *bytes_word;  /* NULL for bytes */
  const char *blocks_word; /* NULL for blocks */
} GvDhatMode;

/* The profile's clock must be set by now. */
void gv_dhat_add_metrics (GvBuilder *builder, const GvDhatMode *mode);
