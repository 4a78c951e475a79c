#pragma once

#include <gio/gio.h>

/* The files of the run that @file belongs to, itself included, in the order of their parts and threads.
 * They are told by name: “callgrind.out.PID”, then “.PART” and “-THREAD”. Blocks. */
GPtrArray *gv_find_run_files (GFile *file, guint64 pid, GCancellable *cancellable);
