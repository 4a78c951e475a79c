/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The state that the header and the body of a Callgrind file share. Private to the Callgrind loader. */

#pragma once

#include "core/gv-calls-builder.h"
#include "formats/callgrind/gv-callgrind-events.h"
#include "formats/callgrind/gv-callgrind-names.h"

typedef enum
{
  GV_POSITION_INSTR,
  GV_POSITION_BLOCK,
  GV_POSITION_LINE,
  GV_N_POSITIONS
} GvPositionKind;

typedef struct
{
  guint64 address;
  guint64 line;
} GvBodyPosition;

/* What the lines of a body leave behind for the next. */
typedef struct
{
  GvBodyPosition base;
  guint32 object;
  guint32 function_file;
  guint32 file;
  gboolean has_function_file;
  guint32 spelling;
  guint32 function; /* GV_NONE until a record needs it: some producers list names before any cost */

  /* These last for one call or jump. */
  guint32 target_object;
  guint32 target_file;
  guint32 target_spelling;
  gboolean has_callee;  /* one was named since the last call */
  GvRecordKind awaited; /* what the next cost line is */

  GvRecord held_self; /* for a producer whose self costs include their calls */
  gboolean holds_self;
} GvCallgrindBody;

typedef struct
{
  GvPart dump;        /* what its header says */
  gboolean is_open;   /* it takes records */
  gboolean is_closed; /* by its “totals:” */
  gboolean is_cut;

  gboolean has_summary;
  GvCost summary;      /* of the first event */
  guint32 summarised;  /* the function whose inclusive cost that is, or 0 */
  gboolean has_totals; /* in its header */
  GvRecord totals;
} GvCallgrindPart;

typedef struct
{
  GvBuilder *builder;
  GvInput *input;
  const GvCallgrindDialect *dialect;
  GvCallgrindNames names;
  GvCallgrindBody body;
  GvCallgrindPart part;

  GStrv events; /* the profile's columns */
  GPtrArray *event_notes;
  guint n_events; /* in this part; 0 before the file's “events:” */
  guint8 column_of_event[GV_MAX_COLUMNS];
  gboolean events_are_reordered;
  gboolean has_position[GV_N_POSITIONS];

  GvCallgrindHeader header;
  GString *command;
  gboolean in_command;
  guint64 pid;
  gsize first_part; /* of this file, in the profile */
  GvIndex parts_read;
} GvCallgrindReader;

/* Scans one field of a position. A missing field keeps its value. Returns NULL if it is not valid. */
G_ALWAYS_INLINE static inline const char *
gv_callgrind_scan_field (const char *p, guint64 *field)
{
  guint64 number;
  char first;

  if (G_UNLIKELY (*p <= ' '))
    p = gv_skip_blanks (p);
  first = *p;
  if (first == '+' || first == '-')
    {
      p = gv_scan_number (p + 1, &number);
      *field += first == '+' ? number : -number;
      return p;
    }
  if (gv_is_digit (first))
    return gv_scan_number (p, field);
  return first == '*' ? p + 1 : first == '\n' ? p : NULL;
}

/* Reads body lines until the input ends or the cursor is at another kind of line. */
gboolean gv_callgrind_read_body (GvCallgrindReader *self, GError **error);
void gv_callgrind_reset_body (GvCallgrindReader *self);
gboolean gv_callgrind_flush_body (GvCallgrindReader *self, GError **error);

/* Reads on after a cost line, as long as self costs follow in their plainest form. Counts those lines, and
 * returns where the next begins. The positions must be a line, perhaps after an address. */
const char *gv_callgrind_read_self_run (GvCallgrindReader *self, const char *p);

/* Reads the costs at @p into @record; returns the end of the line, or NULL. */
const char *gv_callgrind_read_costs (GvCallgrindReader *self, const char *p, GvRecord *record,
                                     GError **error);

gboolean gv_callgrind_read_header_line (GvCallgrindReader *self, GvText line, GError **error);
void gv_callgrind_choose_dialect (GvCallgrindReader *self);

gboolean gv_callgrind_open_part (GvCallgrindReader *self, GError **error);
gboolean gv_callgrind_read_summary (GvCallgrindReader *self, GvText value, GError **error);
gboolean gv_callgrind_read_totals (GvCallgrindReader *self, GvText value, GError **error);
gboolean gv_callgrind_end_part (GvCallgrindReader *self, GError **error);
gboolean gv_callgrind_end_file (GvCallgrindReader *self, GError **error);

/* Some producers spell a callee otherwise than its own block. Binds each to the one function that it can
 * mean. */
void gv_callgrind_bind_callees (GvBuilder *builder);

/* For a call that is open across a dump and lies in inlined code, Callgrind leaves out a callee's file that
 * is the caller's own. */
void gv_callgrind_bind_inlined_callees (GvBuilder *builder);
