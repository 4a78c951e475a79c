/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A scope of any profile as a Callgrind file: its parts summed, and hidden code folded into its callers. */

#pragma once

#include "analysis/gv-scope.h"

#include <gio/gio.h>

/* Blocks. It fails only if it is cancelled. */
GBytes *gv_callgrind_write (const GvScope *scope, guint32 snapshot, GCancellable *cancellable,
                            GError **error);
