/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/ownership/gv-owners.h"

/* Marks the visible functions that only pass allocations on, going by their names and by how they are used.
 */
void gv_find_wrappers (const GvProfile *profile, guint8 *owners);
