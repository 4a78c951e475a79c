/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The families of rules. Each appends GvFinding, and only suits some profiles. */

#pragma once

#include "analysis/findings/gv-findings.h"
#include "analysis/ownership/gv-owners.h"

#define GV_KIB 1024.0

void gv_find_block_problems (GvScope *scope, GArray *findings);
void gv_find_growth (GvScope *scope, GArray *findings);
void gv_find_library_costs (GvScope *scope, GArray *findings);
void gv_find_misses (GvScope *scope, GArray *findings);

/* A finding is only of use in code that the user can find and change. */
static inline gboolean
gv_can_blame (const GvScope *scope, guint32 function)
{
  return gv_scope_get_owners (scope)[function] != GV_OWNER_SHOWN_LIBRARY &&
         (gv_function_is_named (scope->profile, function) ||
          gv_profile_get_function (scope->profile, function)->file != 0);
}
