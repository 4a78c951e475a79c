/* SPDX-License-Identifier: GPL-3.0-or-later */

/* glibc's malloc reserves 64 MiB of addresses for each thread. A profile of mapped pages counts them all. */

#pragma once

#include "analysis/gv-scope.h"

/* The bytes of such ranges at @snapshot, for the site with that @identity or, if it is NULL, for all. */
double gv_sum_arenas (const GvScope *scope, guint32 snapshot, const guint64 *identity);
