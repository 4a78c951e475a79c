/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Whether the parts and threads that were read make up a whole run. */

#pragma once

#include "core/gv-profile.h"

/* A sentence on what is missing, or NULL. @is_marked says that the empty file which Callgrind leaves beside
 * those of the threads was there, so nobody has picked single files out. */
char *gv_find_run_gap (const GvProfile *profile, gboolean is_marked);
