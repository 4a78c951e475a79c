/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Demangles the symbols of C++, Rust and D that a profiler left mangled, wholly or in part. */

#pragma once

#include <glib.h>

/* A quick look at whether gv_demangle() may have something to do. */
gboolean gv_symbol_looks_mangled (const char *symbol);

/* A name for each of @symbols, without Rust's hashes; NULL for one that is not mangled after all, or would
 * take too long or grow too large. Each call starts a process, so pass all symbols at once. */
GPtrArray *gv_demangle (const char *const *symbols, gsize n_symbols);
