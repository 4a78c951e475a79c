/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which functions of two runs are the same. Lines, build folders and compiler suffixes play no part:
 *
 *   parse.isra.0 in /old/src/io.c   and   parse in /new/src/io.c    match, by name and base name
 *   init in net/util.c   and   init in db/util.c, in one run        clash, so in both runs they go by one
 * more folder, until no clash is left */

#pragma once

#include "analysis/gv-groups.h"
#include "analysis/ownership/gv-owners.h"

/* Gives each function an identity, equal for those that match or share a group of @grouping. */
void gv_match_functions (GvOwnership *const runs[2], GvGrouping grouping, guint64 *identities[2]);
