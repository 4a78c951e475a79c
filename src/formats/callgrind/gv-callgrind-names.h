/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The name tables of a Callgrind file: “(7) text” defines and uses a name, and “(7)” uses it again. */

#pragma once

#include "formats/gv-loader.h"
#include "formats/input/gv-scan.h"

typedef enum
{
  GV_NAMES_OBJECTS,
  GV_NAMES_FILES,
  GV_NAMES_FUNCTIONS,
  GV_N_NAME_TABLES
} GvNameTableKind;

/* Maps IDs to strings, or for functions to spellings. Small IDs index an array and the others are hashed, so
 * that no ID sizes an allocation by itself. */
typedef struct
{
  GvIds dense;
  GvIndex sparse_ids;
  GvIds sparse;
  gsize n_definitions;
} GvNameTable;

/* The name of a function, which becomes a function once it has a file and an object. */
typedef struct
{
  GvFunction last;  /* with the file and object that it last had */
  guint32 function; /* the ID of that */
} GvSpelling;

typedef struct
{
  GvBuilder *builder;
  GvNameTable tables[GV_N_NAME_TABLES];
  GV_ARRAY (GvSpelling) spellings;
  GvIndex literals; /* function names that came without an ID */
  GvIds spelling_of_literal;
  guint32 last_listed;   /* the spelling that was last given an ID */
  gboolean has_suffixes; /* function names can end in a recursion level and callers */
  gboolean has_undefined_id;
  GvIndex caller_lists; /* hashes */
  GvIds context_of_list;
  GvIds pieces;
} GvCallgrindNames;

/* IDs hold for one file. */
void gv_callgrind_names_begin_file (GvCallgrindNames *self);
void gv_callgrind_names_clear (GvCallgrindNames *self);

/* Returns a string, or for a function its spelling. */
guint32 gv_callgrind_names_read_text (GvCallgrindNames *self, GvNameTableKind kind, GvText text);

/* Reads from @p to the end of its line, and returns the start of the next. */
G_ALWAYS_INLINE static inline const char *
gv_callgrind_names_read (GvCallgrindNames *self, GvNameTableKind kind, GvInput *input, const char *p,
                         guint32 *name)
{
  const GvIds *dense = &self->tables[kind].dense;
  const char *end = NULL;
  guint64 id;

  if (G_LIKELY (*p == '(' && (end = gv_scan_decimal (p + 1, &id)) != NULL && end[0] == ')' &&
                end[1] == '\n' && id < dense->len && (*name = dense->data[id]) != GV_NONE))
    return end + 2;

  *name = gv_callgrind_names_read_text (self, kind, gv_input_take_rest (input, p));
  return input->cursor;
}

void gv_callgrind_names_bind (GvCallgrindNames *self, GvSpelling *spelling, guint32 file, guint32 object);

/* The function that has this spelling in this file and object. */
G_ALWAYS_INLINE static inline guint32
gv_callgrind_names_resolve (GvCallgrindNames *self, guint32 index, guint32 file, guint32 object)
{
  GvSpelling *spelling = &self->spellings.data[index];

  if (G_UNLIKELY (spelling->last.file != file || spelling->last.object != object))
    gv_callgrind_names_bind (self, spelling, file, object);
  return spelling->function;
}
