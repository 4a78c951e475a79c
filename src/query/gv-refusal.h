/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Errors that are the fault of what was asked for, not of a file. The command line calls them wrong usage. */

#pragma once

#include <glib.h>

#define GV_REFUSAL G_OPTION_ERROR

/* Returns FALSE. Keeps an error that is set already, so that the first refusal is the one that is told. */
gboolean gv_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Refuses @value as none of @choices for @option. */
gboolean gv_refuse_choice (GError **error, const char *option, const char *value, const char *const *choices);
