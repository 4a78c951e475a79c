/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/gv-scope.h"

/* What the recording lacks or may mislead about, in sentences that name the option to use next time.
 * @scope should hide system code. */
GStrv gv_list_advice (GvScope *scope);

/* Why a profile of allocations holds none, and what helps; NULL if it holds some. */
const char *gv_explain_empty_heap (const GvProfile *profile);
