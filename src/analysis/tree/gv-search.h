/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "analysis/gv-scope.h"

/* Flags the visible functions whose name, file or object holds @text, whatever its case.
 * Folders count only if @text has a slash. */
guint8 *gv_search (const GvScope *scope, const char *text);
