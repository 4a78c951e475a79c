/* The producers of the Callgrind format, and where each departs from it. */

#pragma once

#include <glib.h>

typedef enum
{
  GV_ENDS_UNMARKED,
  GV_ENDS_WITH_TOTALS,  /* a whole part closes with “totals:” */
  GV_ENDS_WITH_SUMMARY, /* a whole part has a “summary:” that is written last */
} GvCallgrindEnding;

typedef struct
{
  const char *creator; /* what its “creator:” line starts with */
  const char *kind;    /* untranslated */
  GvCallgrindEnding ending;
  gboolean has_name_suffixes;
  gboolean omits_last_newline;
  gboolean self_includes_calls; /* in the first event */
  gboolean counts_samples;      /* where the number of calls should be */
  gboolean records_allocations;
  const char *microsecond_event;
  const char *inexact_event; /* its costs on calls do not add up */
} GvCallgrindDialect;

/* @creator and @version are NULL if the file has no such line. */
const GvCallgrindDialect *gv_callgrind_dialect_find (const char *creator, const char *version,
                                                     const char *first_event, gboolean has_command,
                                                     gboolean has_magic);

const GvCallgrindDialect *gv_callgrind_dialect_get_plain (void);
gboolean gv_callgrind_dialect_is_cachegrind (const GvCallgrindDialect *self);
