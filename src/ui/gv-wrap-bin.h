/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A bin for text that wraps. Boxes, panes and viewports ask how narrow a child could be at some height, and a
 * label finds that out by laying its text out a dozen times, at each level. This one gives them the width for
 * any height instead. */

#pragma once

#include <adwaita.h>

#define GV_TYPE_WRAP_BIN (gv_wrap_bin_get_type ())
G_DECLARE_FINAL_TYPE (GvWrapBin, gv_wrap_bin, GV, WRAP_BIN, AdwBin)
