#pragma once

#include "analysis/gv-system-code.h"

/* Marks the user's functions that only pass allocations on, going by how they are used. */
void gv_find_wrappers (const GvProfile *profile, guint8 *owners);
