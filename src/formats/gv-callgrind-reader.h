/* The state that the header and the body of a Callgrind file share. Private to the Callgrind loader. */

#pragma once

#include "core/gv-calls-builder.h"
#include "formats/gv-callgrind-events.h"
#include "formats/gv-callgrind-names.h"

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
} GvPosition;

/* What the lines of a body leave behind for the next. */
typedef struct
{
  GvPosition base;
  guint32 object;
  guint32 function_file;
  guint32 file;
  gboolean has_function_file;
  gboolean has_calls;
  guint32 spelling;
  guint32 function; /* GV_NONE until a record needs it: some producers list names before any cost */

  /* These last for one call or jump. */
  guint32 target_object;
  guint32 target_file;
  guint32 target_spelling;
  GvRecordKind awaited; /* what the next cost line is */

  GvRecord *record;   /* the builder's, while the part is open */
  GvRecord held_self; /* for a producer whose self costs include their calls */
  gboolean holds_self;
} GvCallgrindBody;

typedef struct
{
  guint64 number;
  guint64 thread;
  guint32 reason;
  gboolean is_open;
  gboolean is_closed; /* by its “totals:” */
  gboolean has_summary;
  GvCost summary; /* of the first event */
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

  char *creator;
  char *version;
  GString *command;
  gboolean in_command;
  gboolean has_command;
  gboolean has_magic;
  gboolean has_joined_run;
  guint64 pid;
  gboolean is_cut;
  GvIndex parts_read;
} GvCallgrindReader;

/* Reads body lines until the input ends or the cursor is at another kind of line. */
gboolean gv_callgrind_read_body (GvCallgrindReader *self, GError **error);
void gv_callgrind_reset_body (GvCallgrindReader *self);
gboolean gv_callgrind_flush_body (GvCallgrindReader *self, GError **error);

/* Reads the costs at @p into @record; returns the end of the line, or NULL. */
const char *gv_callgrind_read_costs (GvCallgrindReader *self, const char *p, GvRecord *record,
                                     GError **error);

gboolean gv_callgrind_read_header_line (GvCallgrindReader *self, GvText line, GError **error);

gboolean gv_callgrind_open_part (GvCallgrindReader *self, GError **error);
gboolean gv_callgrind_end_part (GvCallgrindReader *self, GError **error);
