/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Writes all of @contents or, on failure, leaves an existing file as it was.
 * @profiles holds the GFile that are open, which it refuses to replace. */
gboolean gv_save (const char *path, GBytes *contents, GPtrArray *profiles, GError **error);
