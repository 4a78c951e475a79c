#include "config.h"

#include "formats/gv-callgrind-dialect.h"

#include <glib/gi18n.h>

static const GvCallgrindDialect named[] = {
  { "callgrind", N_("Callgrind profile"), GV_ENDS_WITH_TOTALS, .has_name_suffixes = TRUE },
    { "xtree", N_("Memory execution tree"), GV_ENDS_WITH_TOTALS, .records_allocations = TRUE },
      { "xdebug",
        N_("Xdebug profile"), GV_ENDS_WITH_SUMMARY, .microsecond_event = "Time", .inexact_event = "Memory" },
        { "yappi", N_("yappi profile"), .omits_last_newline = TRUE, .microsecond_event = "Ticks" },
          { "remake", N_("remake profile"), .self_includes_calls = TRUE, .inexact_event = "Rt" },
            { "Grindview", N_("Callgrind profile"), GV_ENDS_WITH_TOTALS, .has_name_suffixes = TRUE },
          };

static const GvCallgrindDialect cachegrind = { NULL, N_("Cachegrind profile"), GV_ENDS_WITH_SUMMARY };
static const GvCallgrindDialect gperftools = { NULL, N_("gperftools profile"), .counts_samples = TRUE };
static const GvCallgrindDialect anonymous = { NULL, N_("Callgrind profile"), .has_name_suffixes = TRUE };
static const GvCallgrindDialect plain = { NULL, N_("Callgrind profile") };

const GvCallgrindDialect *
gv_callgrind_dialect_find (const char *creator, const char *version, const char *first_event,
                           gboolean has_command, gboolean has_magic)
{
  /* Xdebug 2.0 names no creator, but gives a version that nothing else has. */
  if (creator == NULL && g_strcmp0 (version, "0.9.6") == 0)
    creator = "xdebug";

  for (gsize i = 0; creator != NULL && i < G_N_ELEMENTS (named); i++)
    if (g_str_has_prefix (creator, named[i].creator))
      return &named[i];

  if (creator != NULL)
    return &plain;
  if (has_command && version == NULL && !has_magic)
    return &cachegrind;
  if (g_str_equal (first_event, "Hits"))
    return &gperftools;
  return g_str_equal (first_event, "Ir") ? &anonymous : &plain;
}

const GvCallgrindDialect *
gv_callgrind_dialect_get_plain (void)
{
  return &plain;
}

gboolean
gv_callgrind_dialect_is_cachegrind (const GvCallgrindDialect *self)
{
  return self == &cachegrind;
}
