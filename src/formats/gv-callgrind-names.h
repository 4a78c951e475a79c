/* The name tables of a Callgrind file: “(7) text” defines and uses a name, and “(7)” uses it again. */

#pragma once

#include "formats/gv-loader.h"
#include "formats/gv-scan.h"

typedef enum
{
  GV_NAMES_OBJECTS,
  GV_NAMES_FILES,
  GV_NAMES_FUNCTIONS,
  GV_N_NAME_TABLES
} GvNameTableKind;

typedef struct
{
  GvFunction function; /* an object or a file uses only its name */
  guint32 function_id; /* of @function with the file and object that it last had, or GV_NONE */
  gboolean is_repeated;
} GvName;

typedef struct
{
  GvIndex ids;
  GV_ARRAY (GvName) names;
} GvNameTable;

typedef struct
{
  GvBuilder *builder;
  GvNameTable tables[GV_N_NAME_TABLES];
  GvName literal;
  gboolean has_suffixes; /* function names can end in a recursion level and callers */
  GV_ARRAY (GvName) pieces;
} GvCallgrindNames;

void gv_callgrind_names_clear (GvCallgrindNames *self);

GvName *gv_callgrind_names_read_slowly (GvCallgrindNames *self, GvNameTableKind kind, GvText text);

/* Reads from @p to the end of its line, and moves the cursor past it. The result lasts until the next call.
 */
G_ALWAYS_INLINE static inline GvName *
gv_callgrind_names_read (GvCallgrindNames *self, GvNameTableKind kind, GvInput *input, const char *p)
{
  GvNameTable *table = &self->tables[kind];
  const char *end;
  guint64 id;

  if (*p == '(' && (end = gv_scan_decimal (p + 1, &id)) != NULL && end[0] == ')' && end[1] == '\n')
    {
      guint32 index = gv_index_lookup (&table->ids, &id);

      if (G_LIKELY (index != GV_NONE))
        {
          input->cursor = end + 2;
          return &table->names.data[index];
        }
    }
  return gv_callgrind_names_read_slowly (self, kind, gv_input_take_rest (input, p));
}

/* The function that has this name in this file and object. */
static inline guint32
gv_name_resolve (GvName *name, GvBuilder *builder, guint32 file, guint32 object)
{
  if (name->function_id == GV_NONE || name->function.file != file || name->function.object != object)
    {
      name->function.file = file;
      name->function.object = object;
      name->function_id = gv_builder_intern_function (builder, &name->function);
    }
  return name->function_id;
}

/* Some producers spell a callee otherwise than its own block. Binds each to the one function that it can
 * mean. */
void gv_callgrind_bind_callees (GvBuilder *builder);
