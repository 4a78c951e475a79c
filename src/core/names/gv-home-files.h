/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/gv-profile.h"

/* Gives each function of a profile of calls the file that it was written in, where that is not the one
 * recorded. Its lines keep their files. */
void gv_find_home_files (GvProfile *profile);
