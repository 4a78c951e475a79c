/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/gv-groups.h"
#include "analysis/ownership/gv-owners.h"

/* Gives each function of the two runs an identity, equal for those that are the same function or, under a
 * coarser @grouping, in the same group. Lines, build folders and compiler suffixes play no part, and
 * addresses only for code without a name. */
void gv_match_functions (GvOwnership *const runs[2], GvGrouping grouping, guint64 *identities[2]);
