/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tells which program a profile is of, so that what the user hides there stays with it. */

#pragma once

#include <gio/gio.h>

/* A name that stays the same across builds, folders, arguments and tools: “shop” for “build/shop -n 3”, and
 * “tool.py” for “python3 -u tool.py”. A profile without a @command goes by the path of its @file, less the
 * numbers at the end. Blocks. */
char *gv_identify_program (const char *command, GFile *file);
