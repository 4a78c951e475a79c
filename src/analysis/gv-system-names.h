/* What the names and paths of system code look like. */

#pragma once

#include <glib.h>

/* These take a path. */
gboolean gv_is_system_object (const char *text);
gboolean gv_is_system_file (const char *text);

/* The base name of a runtime's source that a user's source could have too, such as “move.h” or “alloc.rs”. */
gboolean gv_may_be_runtime_file (const char *text);

/* Takes a name in full. */
gboolean gv_is_cxx_signature (const char *text);

/* These take a qualified name. */
gboolean gv_is_runtime_function (const char *text);
gboolean gv_is_rust_runtime_function (const char *text);
gboolean gv_is_c_library_function (const char *text);
gboolean gv_is_loader_function (const char *text);
gboolean gv_is_start_of_stack (const char *text);
gboolean gv_is_known_allocator_wrapper (const char *text);
gboolean gv_may_be_allocator_wrapper (const char *text);
