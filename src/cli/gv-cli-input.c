/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the options to scopes, and from a result to its file. */

#include "config.h"

#include "cli/gv-cli.h"

#include "analysis/compare/gv-comparison.h"
#include "analysis/findings/gv-advice.h"
#include "export/gv-save.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

static GStrv
make_rules (GvCli *self, const GvProfile *profile)
{
  g_autoptr (GStrvBuilder) rules = g_strv_builder_new ();
  g_autofree guint8 *flags = g_new0 (guint8, profile->functions.len);

  for (guint i = 0; self->hide != NULL && self->hide[i] != NULL; i++)
    {
      g_autofree char *pattern = g_utf8_make_valid (self->hide[i], -1);
      g_autofree char *rule = g_strconcat (GV_RULE_PATTERN, pattern, NULL);

      if (gv_rule_apply (rule, profile, flags, TRUE) == 0)
        gv_cli_say (
            _("warning: --hide=%s matches nothing. A pattern must match a whole name; use * for the rest."),
               pattern);
      g_strv_builder_add (rules, rule);
    }
  return g_strv_builder_end (rules);
}

gboolean
gv_cli_make_scopes (GvCli *self, GvProfile *before, GvProfile *profile, GvScope *scopes[2], GError **error)
{
  int grouping = gv_cli_choose ("--group", self->group, gv_grouping_get_ids (), GV_GROUP_BY_CONTEXT, error);
  g_auto (GStrv) rules = make_rules (self, profile);
  GvScopeOptions options = { { self->my_code, rules }, (GvGrouping) MAX (grouping, 0) };

  if (grouping < 0)
    return FALSE;

  if (before != NULL)
    {
      g_autoptr (GvOwnership) earlier = gv_ownership_new (before);
      g_autoptr (GvOwnership) later = gv_ownership_new (profile);

      gv_comparison_make_scopes ((GvOwnership *[]){ earlier, later }, &options, scopes);
    }
  else
    scopes[1] = gv_scope_new (profile, &options);
  return TRUE;
}

const GvMetric *
gv_cli_find_metric (const GvProfile *profile, const char *id, GError **error)
{
  g_autofree const char **ids = g_new0 (const char *, profile->metrics->len + 1);
  int index;

  for (guint i = 0; i < profile->metrics->len; i++)
    ids[i] = gv_profile_get_metric (profile, i)->id;
  index = gv_cli_choose ("METRIC", id, ids, 0, error);
  return index >= 0 ? gv_profile_get_metric (profile, index) : NULL;
}

gboolean
gv_cli_find_snapshot (GvCli *self, const GvProfile *profile, guint32 *snapshot, GError **error)
{
  const GvTimeline *timeline = &profile->timeline;
  g_autofree char *number = NULL;
  guint32 nearest;
  guint64 wanted;

  *snapshot = GV_NONE;
  if (self->snapshot == NULL)
    {
      if (gv_explain_empty_heap (profile) != NULL)
        gv_cli_say (_("warning: %s"), gv_explain_empty_heap (profile));
      else if (gv_profile_has (profile, GV_HAS_TIMELINE) && profile->stacks.sets.len == 0)
        gv_cli_say (_("warning: no snapshot has stacks. Record with --detailed-freq=1."));
      return TRUE;
    }
  if (!gv_profile_has (profile, GV_HAS_TIMELINE))
    return gv_cli_fail_usage (error, _("This profile has no snapshots."));

  for (guint32 i = 0; g_ascii_string_to_unsigned (self->snapshot, 10, 0, G_MAXUINT64, &wanted, NULL) &&
                      i < timeline->snapshots.len;
       i++)
    if (timeline->snapshots.data[i].number == wanted)
      *snapshot = MIN (*snapshot, i);
  if (*snapshot == GV_NONE)
    return gv_cli_fail_usage (error, _("This profile has no snapshot “%s”. It has %u, numbered from 0."),
                                        self->snapshot, (guint) timeline->snapshots.len);

  if ((nearest = gv_timeline_find_nearest_with_stacks (timeline, *snapshot)) == *snapshot)
    return TRUE;
  if (nearest == GV_NONE)
    return gv_cli_fail_usage (error, _("No snapshot has stacks. Record with --detailed-freq=1."));
  number = g_strdup_printf ("%" G_GUINT64_FORMAT, timeline->snapshots.data[nearest].number);
  return gv_cli_fail_usage (error, _("Snapshot %s has no stacks. The nearest that has them is %s."),
                                      self->snapshot, number);
}

gboolean
gv_cli_write (GvCli *self, GBytes *contents, GError **error)
{
  g_autoptr (GBytes) bytes = contents;
  gsize size;
  const char *data;

  if (bytes == NULL)
    return FALSE;
  if (self->output != NULL && !g_str_equal (self->output, "-"))
    return gv_save (self->output, bytes, self->files, error);

  data = g_bytes_get_data (bytes, &size);
  if ((size > 0 && fwrite (data, 1, size, stdout) != size) || fflush (stdout) != 0)
    return gv_fail (error, GV_ERROR_UNAVAILABLE,
                    _("Could not write %s: %s"), _("standard output"), g_strerror (errno));
  return TRUE;
}
