#include "config.h"

#include "analysis/gv-advice.h"

#include "analysis/gv-system-code.h"
#include "analysis/gv-system-names.h"

#include <glib/gi18n.h>

#define MIN_SNAPSHOTS_WITH_STACKS 5
#define MAX_SAMPLED_STACKS 1000
#define MAX_DEPTH_LIMIT 500
#define MIN_CUT_SHARE 0.25

static gboolean
lacks_debug_information (GvProfile *profile)
{
  const guint8 *owners = gv_get_owners (profile);
  gboolean has_own_code = FALSE;

  for (guint32 i = 0; i < profile->functions.len; i++)
    {
      const GvFunction *function = gv_profile_get_function (profile, i);

      if (owners[i] == GV_OWNER_SYSTEM || (function->flags & GV_FUNCTION_PLACEHOLDER))
        continue;
      if (function->file != 0)
        return FALSE;
      has_own_code = TRUE;
    }
  return has_own_code;
}

typedef struct
{
  guint32 depth; /* in addresses: inlined frames do not count towards the producer's limit */
  gboolean is_whole;
  gboolean has_own_code;
} Reach;

static Reach
measure_reach (const GvProfile *profile, const guint8 *owners, guint32 entry)
{
  GvSpan stack = profile->stacks.entries.data[entry];
  const GvFrame *last = NULL;
  Reach reach = { 0 };

  for (guint32 i = 0; i < stack.length; i++)
    {
      const GvFrame *frame = &profile->frames.data[profile->stacks.frames.data[stack.start + i]];
      const GvFunction *function = gv_profile_get_function (profile, frame->function);
      const char *name = gv_profile_get_string (profile, function->name);

      reach.depth += last == NULL || frame->address != last->address || frame->function == last->function;
      reach.has_own_code |= owners[frame->function] == GV_OWNER_USER;
      reach.is_whole |= g_str_equal (name, "main") || g_str_has_suffix (name, "::main") ||
                        (function->flags & GV_FUNCTION_PLACEHOLDER) ||
                        (i + 2 >= stack.length && gv_is_start_of_stack (name));
      last = frame;
    }
  return reach;
}

/* The producer's limit is not recorded, but the stacks that it cut share one depth and end anywhere. */
static gboolean
has_cut_stacks (GvProfile *profile)
{
  guint32 set = gv_profile_get_stack_set (profile, GV_NONE);
  GvStackSet entries = set != GV_NONE ? profile->stacks.sets.data[set] : (GvStackSet){ 0 };
  const guint8 *owners = gv_get_owners (profile);
  guint32 stride = entries.n_entries / MAX_SAMPLED_STACKS + 1;
  guint n_cut[MAX_DEPTH_LIMIT + 1] = { 0 };
  double ownerless[MAX_DEPTH_LIMIT + 1] = { 0 };
  guint32 deepest = 0;
  guint n_tried = 0;
  double total = 0;

  for (guint32 i = 0; i < entries.n_entries; i += stride, n_tried++)
    {
      guint32 entry = entries.first_entry + i;
      Reach reach = measure_reach (profile, owners, entry);
      double cost =
          (double) gv_metric_sum (profile->default_metric, gv_profile_get_entry_costs (profile, entry));

      total += cost;
      deepest = MAX (deepest, reach.depth);
      if (!reach.is_whole && reach.depth <= MAX_DEPTH_LIMIT)
        {
          n_cut[reach.depth]++;
          ownerless[reach.depth] += reach.has_own_code ? 0 : cost;
        }
    }

  /* A function inlined into itself makes a stack look a little deeper than it is. */
  for (guint32 depth = deepest - deepest / 4; depth <= MIN (deepest, MAX_DEPTH_LIMIT); depth++)
    if ((n_cut[depth] > 1 && n_cut[depth] >= MIN_CUT_SHARE * n_tried) ||
        (depth == deepest && ownerless[depth] > MIN_CUT_SHARE * total))
      return TRUE;
  return FALSE;
}

GStrv
gv_list_advice (GvProfile *profile)
{
  g_autoptr (GStrvBuilder) advice = g_strv_builder_new ();

  if (lacks_debug_information (profile))
    g_strv_builder_add (advice,
                        _("The program has no debug information. Build it with -g to see files and lines."));
  if (profile->depth_option != NULL && profile->is_complete && has_cut_stacks (profile))
    {
      g_autofree char *text =
          g_strdup_printf (_("Many stacks are cut short. Record with a larger %s to see all callers."),
                              profile->depth_option);

      g_strv_builder_add (advice, text);
    }
  if (profile->detail_option != NULL &&
      profile->stacks.sets.len < MIN (MIN_SNAPSHOTS_WITH_STACKS, profile->timeline.snapshots.len))
    {
      g_autofree char *text = g_strdup_printf (
          _("Few snapshots have stacks. Record with %s to see the sites at every snapshot."),
             profile->detail_option);

      g_strv_builder_add (advice, text);
    }
  if (!gv_profile_has_callers (profile) && profile->calls.selves.len > 0)
    g_strv_builder_add (advice, _("This profile holds no calls, so it has no callers, trees or graphs. Record with --tool=callgrind to see them."));
  return g_strv_builder_end (advice);
}
