/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the paths and names of well-known code look like. A match is evidence, not a verdict: the program that
 * was profiled may itself be installed under /usr, or be one of the libraries named here. */

#pragma once

#include <glib.h>

/* The runtime is what every program of a language has under it: the C library, the loader, the standard
 * library and allocators. A library is any other code that comes from other people. */
typedef enum
{
  /* The path of an object */
  GV_KNOWN_RUNTIME_OBJECT,
  GV_KNOWN_INSTALLED_OBJECT,

  /* The path of a source, which may be a bare name */
  GV_KNOWN_RUNTIME_FILE,
  GV_KNOWN_LIBRARY_FILE,     /* the match ends before the folder of one package */
  GV_KNOWN_COMMON_FILE_NAME, /* the runtime has such a file, and so may anyone: “move.h”, “alloc.rs” */
  GV_KNOWN_MEMORY_FILE_NAME, /* “lmem.c” */

  /* A name as gv_name_get_qualified() gives it */
  GV_KNOWN_RUNTIME_NAME,
  GV_KNOWN_RUST_RUNTIME_NAME, /* in C++ these namespaces could be anyone's */
  GV_KNOWN_SHELL_NAME,        /* of the runtime, but made to run the user's code: a thread's start */
  GV_KNOWN_ALLOCATOR_NAME,
  GV_KNOWN_C_LIBRARY_NAME, /* those that the C library does not export */
  GV_KNOWN_LOADER_NAME,
  GV_KNOWN_CALLS_BACK, /* a function of the C library that calls the program's */
  GV_KNOWN_START_OF_STACK,
  GV_KNOWN_LIBRARY_PREFIX, /* of a C library's functions; the match is the prefix */
  GV_KNOWN_WRAPPER_NAME,
  GV_KNOWN_LIKELY_WRAPPER_NAME,
  GV_KNOWN_ZEROING_NAME,
  GV_KNOWN_ARENA_NAME,
  GV_KNOWN_ARRAY_CODE, /* a name or a path */

  /* The outermost namespace, class or crate of a name */
  GV_KNOWN_LIBRARY_NAMESPACE,
  GV_KNOWN_LIBRARY_CRATE,

  GV_N_KNOWN_KINDS
} GvKnownKind;

typedef struct
{
  GvKnownKind kind;
  const char *regex;
} GvKnownPattern;

/* The whole table, so that a test can ask for an example of each pattern. */
const GvKnownPattern *gv_list_known_patterns (gsize *n_patterns);

gboolean gv_is_known (GvKnownKind kind, const char *text);

/* Where the first match ends; 0 if there is none. */
gsize gv_find_known_end (GvKnownKind kind, const char *text);

/* Takes a name both in full and qualified. */
gboolean gv_is_runtime_name (const char *name, const char *qualified);

/* Whether a name in full ends in a list of parameters. */
gboolean gv_is_cxx_signature (const char *name);

/* Whether the C library of this computer, or its mathematics, has a function of that name. */
gboolean gv_is_exported_by_c_library (const char *name);

/* Whether @path ends like a file that is included in others, rather than compiled by itself. */
gboolean gv_is_header (const char *path);

/* Whether @word stands in @text between characters that are no letters, in any case, “-” counting as “_”. */
gboolean gv_text_has_word (const char *text, const char *word);
