#include "config.h"

#include "analysis/gv-advice.h"

#include "analysis/gv-system-code.h"

#include <glib/gi18n.h>

#define MIN_SNAPSHOTS_WITH_STACKS 5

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

/* Stacks that were cut all have the same number of addresses, which is the most that any has, and end
 * anywhere. */
static gboolean
has_cut_stacks (const GvProfile *profile)
{
  const GvStacks *stacks = &profile->stacks;
  guint32 set = gv_profile_get_stack_set (profile, GV_NONE);
  GvStackSet entries = set != GV_NONE ? stacks->sets.data[set] : (GvStackSet){ 0 };
  guint32 stride = entries.n_entries / 1000 + 1;
  guint32 deepest = 0;
  guint n_deepest = 0;
  guint n_tried = 0;

  for (guint32 i = 0; i < entries.n_entries; i += stride, n_tried++)
    {
      GvSpan stack = stacks->entries.data[entries.first_entry + i];
      const GvFrame *last = NULL;
      gboolean reaches_start = FALSE;
      guint32 depth = 0;

      for (guint32 j = 0; j < stack.length; j++)
        {
          const GvFrame *frame = &profile->frames.data[stacks->frames.data[stack.start + j]];
          const char *name =
              gv_profile_get_string (profile, gv_profile_get_function (profile, frame->function)->name);

          depth += last == NULL || frame->address != last->address || frame->function == last->function;
          reaches_start |= g_str_equal (name, "main") || g_str_has_suffix (name, "::main") ||
                           g_str_equal (name, "(below main)") || g_str_has_prefix (name, "clone") ||
                           g_str_has_prefix (name, "_dl_");
          last = frame;
        }

      n_deepest = depth > deepest ? 0 : n_deepest;
      deepest = MAX (deepest, depth);
      n_deepest += depth == deepest && !reaches_start;
    }
  return n_deepest > 1 && n_deepest * 4 >= n_tried;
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
