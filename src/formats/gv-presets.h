/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The fourteen ways in which DHAT's own viewer sorts and filters its tree. */

#pragma once

#include "core/gv-preset.h"

/* Ends with one whose ID is NULL. */
const GvPreset *gv_preset_list (void);
const GvPreset *gv_preset_find (const char *id);
gboolean gv_preset_is_available (const GvPreset *self, const GvProfile *profile);
