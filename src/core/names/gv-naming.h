/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Turns the symbols that a file recorded into the names that everything else uses. */

#pragma once

#include "core/gv-profile.h"

/* Demangles symbols, and names code without one by its object and address, “git+0x391785”. Functions keep
 * their IDs, and stay apart even if they get one name: one may run inside the other, and a joint total would
 * count that twice. The builder calls this once, for every format. */
void gv_name_functions (GvProfile *profile);

/* Whether @function is named by an address, and which; @address may be NULL. */
gboolean gv_function_get_address (const GvProfile *profile, guint32 function, guint64 *address);
