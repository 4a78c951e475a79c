/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Loads the bytes and, if they are a profile in @format, derives all that a user could ask of it. Aborts if a
 * figure contradicts another. A NULL @format means any. Returns whether they were such a profile. */
gboolean exercise (const void *bytes, gsize length, const char *format);
