/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A ready-made filter for a tree. Rows that are too small, or fail its test, are folded into one. */

#pragma once

#include "core/gv-profile.h"

typedef struct
{
  const char *id;
  const char *title;  /* untranslated */
  const char *metric; /* to sort by */
  double least_share; /* of the total of @metric */
  const char *needs;  /* a metric that the profile must have as well */
  gboolean (*passes) (const GvProfile *profile, const GvCost *costs); /* NULL if all rows do */
} GvPreset;
