/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Machine code, as objdump prints it. */

#pragma once

#include "source/gv-breakdown.h"

#include <gio/gio.h>

typedef struct
{
  guint64 address;
  char *text;
} GvInstruction;

/* The GvInstruction at and between the addresses of @positions, in rising order; wide gaps are left out.
 * Blocks. Fails with GV_ERROR_MISMATCH if the program at the absolute @path is not the one that ran, and with
 * GV_ERROR_UNAVAILABLE if objdump is missing or does not answer within @seconds. */
GArray *gv_disassemble (const char *path, const GvPositionCost *positions, gsize n_positions, guint seconds,
                        GCancellable *cancellable, GError **error);
