/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define GV_ERROR (gv_error_quark ())

typedef enum
{
  GV_ERROR_EMPTY,
  GV_ERROR_NOT_A_PROFILE,
  GV_ERROR_MALFORMED,
  GV_ERROR_LIMIT,
  GV_ERROR_MISMATCH,
  GV_ERROR_UNAVAILABLE,
} GvError;

/* Past these limits a profile is refused. */
#define GV_MAX_LINE_BYTES ((gsize) 16 << 20)
#define GV_MAX_STACK_DEPTH 100000
#define GV_MAX_COLUMNS 256
#define GV_MAX_JSON_DEPTH 64
#define GV_MAX_ACCESS_MAP_BYTES ((gsize) 1 << 20)
#define GV_MAX_ITEMS ((gsize) G_MAXINT32)

GQuark gv_error_quark (void);

/* These set @error and return FALSE, for use in a return statement. */
gboolean gv_fail (GError **error, GvError code, const char *format, ...) G_GNUC_PRINTF (3, 4)
    __attribute__ ((cold));
gboolean gv_fail_overflow (GError **error) __attribute__ ((cold));
gboolean gv_fail_too_deep (GError **error) __attribute__ ((cold));
gboolean gv_fail_too_long (GError **error) __attribute__ ((cold));
