#pragma once

#include "analysis/gv-groups.h"

/* Gives each function of the two runs an identity, equal for those that are the same function or, under a
 * coarser @grouping, in the same group. Addresses, lines, build folders and compiler suffixes play no part.
 */
void gv_match_functions (GvProfile *const profiles[2], GvGrouping grouping, guint64 *identities[2]);
