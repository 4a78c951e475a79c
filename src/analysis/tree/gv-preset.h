/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The fourteen ways in which DHAT's own viewer sorts and filters its tree. */

#pragma once

#include "analysis/tree/gv-tree.h"

typedef enum
{
  GV_PRESET_ANY,
  GV_PRESET_TINY,
  GV_PRESET_SHORT_LIVED,
  GV_PRESET_ZERO_ACCESS,
  GV_PRESET_LOW_ACCESS,
  GV_PRESET_HIGH_ACCESS,
} GvPresetTest;

struct _GvPreset
{
  const char *id;
  const char *title; /* untranslated */
  const char *metric;
  GvPresetTest test;
};

/* Ends with one whose ID is NULL. */
const GvPreset *gv_preset_list (void);
const GvPreset *gv_preset_find (const char *id);
gboolean gv_preset_is_available (const GvPreset *self, const GvProfile *profile);

/* Opens all that is significant under the tree's preset, and folds the rest. */
void gv_preset_prune (GvTree *tree);
