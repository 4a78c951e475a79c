/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/gv-builder.h"

/* Some producers spell a callee otherwise than its own block. Binds each to the one function that it can
 * mean. */
void gv_callgrind_bind_callees (GvBuilder *builder);

/* For a call that is open across a dump and lies in inlined code, Callgrind leaves out a callee's file that
 * is the caller's own. */
void gv_callgrind_bind_inlined_callees (GvBuilder *builder);
