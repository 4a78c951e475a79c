/* A wrapper allocates whatever size its callers ask for. A constructor such as new_node() has as many
 * callers, but decides the size itself, and must stay visible. */

#include "analysis/gv-wrappers.h"

#include "analysis/gv-system-names.h"
#include "core/gv-name.h"

#define MAX_FRAMES_BELOW_WRAPPER 6
#define MIN_CALLERS_IF_NAMED 2
#define MIN_CALLERS 3
#define MAX_LINES_TO_SIBLING 30
#define MAX_FAMILIES 64
#define MIN_SHARED_LETTERS 3
#define SEVERAL_LINES GV_NONE

typedef enum
{
  NAME_UNTRIED,
  NAME_SUGGESTS_WRAPPER,
  NAME_SAYS_NOTHING
} Name;

typedef struct
{
  Name name;
  guint32 line; /* of all its frames, or SEVERAL_LINES */
  guint n_callers;
  guint n_sizes;
  guint n_fixed_sizes;
  gboolean repeats_a_size;
  gboolean calls_allocator;
} Usage;

typedef struct
{
  const GvProfile *profile;
  guint8 *owners;
  const GvMetric *bytes; /* these two are NULL if the sizes of blocks are not recorded */
  const GvMetric *blocks;
  Usage *usages;
  GvIndex seen;
} Survey;

static char *
dup_name (const Survey *self, guint32 function)
{
  return gv_name_get_qualified (
      gv_profile_get_string (self->profile, gv_profile_get_function (self->profile, function)->name));
}

static gboolean
is_named_like_wrapper (Survey *self, guint32 function)
{
  Usage *usage = &self->usages[function];

  if (usage->name == NAME_UNTRIED)
    {
      g_autofree char *name = dup_name (self, function);

      usage->name = gv_may_be_allocator_wrapper (name) ? NAME_SUGGESTS_WRAPPER : NAME_SAYS_NOTHING;
    }
  return usage->name == NAME_SUGGESTS_WRAPPER;
}

/* Adds 1 to @counter the first time that it meets @value. */
static void
count_distinct (Survey *self, guint *counter, guint64 value)
{
  struct
  {
    guint64 counter;
    guint64 value;
  } key = { (guintptr) counter, value };
  guint32 n_seen = self->seen.len;

  if (*counter < MIN_CALLERS)
    *counter += gv_index_intern (&self->seen, &key) == n_seen;
}

static void
note_size (Survey *self, Usage *usage, guint32 entry)
{
  const GvStacks *stacks = &self->profile->stacks;
  const GvCost *costs = gv_profile_get_entry_costs (self->profile, entry);
  GvValue n_blocks = gv_metric_sum (self->blocks, costs);
  guint64 size = (guint64) (gv_metric_sum (self->bytes, costs) / MAX (n_blocks, 1));

  /* Only blocks of one size get an access map. */
  gboolean is_repeated =
      n_blocks > 1 && entry < stacks->access_maps.len && stacks->access_maps.data[entry].length > 0;

  count_distinct (self, &usage->n_sizes, size);
  if (is_repeated || n_blocks == 1)
    count_distinct (self, &usage->n_fixed_sizes, size);
  usage->repeats_a_size |= is_repeated;
}

static void
survey_entry (Survey *self, guint32 entry)
{
  const GvProfile *profile = self->profile;
  GvSpan stack = profile->stacks.entries.data[entry];
  gboolean passed_wrapper = FALSE;
  guint32 callee = GV_NONE;

  for (guint32 i = 0; i < MIN (stack.length, MAX_FRAMES_BELOW_WRAPPER + 2); i++)
    {
      guint32 function = profile->frames.data[profile->stacks.frames.data[stack.start + i]].function;

      passed_wrapper |= self->owners[function] == GV_OWNER_WRAPPER;
      if (self->owners[function] != GV_OWNER_USER || !gv_function_is_named (profile, function))
        continue;

      if (callee == GV_NONE)
        self->usages[function].calls_allocator |= i <= 1 && !passed_wrapper;
      else
        {
          count_distinct (self, &self->usages[callee].n_callers, function);
          if (!is_named_like_wrapper (self, function))
            return;
        }
      if (self->blocks != NULL)
        note_size (self, &self->usages[function], entry);
      callee = function;
    }
}

static gboolean
only_calls_allocator (const Usage *usage)
{
  return usage->calls_allocator && usage->line != 0 && usage->line != SEVERAL_LINES;
}

static gboolean
acts_as_wrapper (Survey *self, guint32 function)
{
  const Usage *usage = &self->usages[function];

  if (usage->n_callers >= MIN_CALLERS_IF_NAMED && is_named_like_wrapper (self, function))
    return self->blocks == NULL || usage->n_sizes > 1;
  return only_calls_allocator (usage) && usage->n_callers >= MIN_CALLERS &&
         usage->n_fixed_sizes >= MIN_CALLERS && usage->repeats_a_size;
}

static gboolean
holds_word_of (const char *name, const char *other)
{
  const char *scope_end = strrchr (other, ':');
  g_auto (GStrv) words = g_strsplit (scope_end != NULL ? scope_end + 1 : other, "_", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (strlen (words[i]) >= MIN_SHARED_LETTERS && strstr (name, words[i]) != NULL)
      return TRUE;
  return FALSE;
}

/* The twin for realloc often has one caller, but stands next to the one for malloc and is named after it. */
static gboolean
is_sibling (const Survey *self, guint32 function, guint32 wrapper)
{
  g_autofree char *name = NULL;
  g_autofree char *wrapper_name = NULL;

  if (gv_profile_get_function (self->profile, function)->file !=
          gv_profile_get_function (self->profile, wrapper)->file ||
      ABS ((gint64) self->usages[function].line - self->usages[wrapper].line) > MAX_LINES_TO_SIBLING)
    return FALSE;

  name = dup_name (self, function);
  wrapper_name = dup_name (self, wrapper);
  return holds_word_of (name, wrapper_name);
}

void
gv_find_wrappers (const GvProfile *profile, guint8 *owners)
{
  g_autofree Usage *usages = g_new0 (Usage, profile->functions.len);
  Survey survey = { profile, owners, gv_profile_find_metric (profile, GV_TOTAL_BYTES),
                    gv_profile_find_metric (profile, GV_TOTAL_BLOCKS), usages };
  g_auto (GvIds) found = { 0 };

  for (gsize i = 0; i < profile->frames.len; i++)
    {
      GvFrame frame = profile->frames.data[i];
      guint32 *line = &usages[frame.function].line;

      *line = *line == 0 || *line == frame.line ? frame.line : SEVERAL_LINES;
    }
  for (guint32 entry = 0; entry < profile->stacks.entries.len; entry++)
    survey_entry (&survey, entry);

  for (guint32 function = 0; function < profile->functions.len; function++)
    if (acts_as_wrapper (&survey, function))
      {
        owners[function] = GV_OWNER_WRAPPER;
        if (found.len < MAX_FAMILIES)
          gv_array_push (&found, function);
      }

  for (guint32 function = 0; function < profile->functions.len; function++)
    for (gsize i = 0; i < found.len && only_calls_allocator (&usages[function]); i++)
      if (is_sibling (&survey, function, found.data[i]))
        owners[function] = GV_OWNER_WRAPPER;

  gv_index_clear (&survey.seen);
}
