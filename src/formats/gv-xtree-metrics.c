/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/gv-xtree-metrics.h"

#include <glib/gi18n.h>

#define DIRECT_BYTES "DDB"

static const struct
{
  const char *name;
  const char *title;
  const char *explanation;
} figures[] = {
  { "curB", N_ ("Live") },
  { "curBk", N_ ("Live Blocks") },
  { "totB", N_ ("Allocated") },
  { "totBk", N_ ("Allocated Blocks") },
  { "totFdB", N_ ("Freed") },
  { "totFdBk", N_ ("Freed Blocks") },
  { "RB", N_ ("Still Reachable"), N_ ("Bytes that were not freed, but that a pointer still leads to") },
  { "PB", N_ ("Possibly Lost"), N_ ("Bytes in blocks that pointers lead into, but not to the start of") },
  { "IB", N_ ("Indirectly Lost"),
    N_ ("Bytes that only lost blocks point to, counted where they were allocated") },
  { "DB", N_ ("Lost, Direct and Indirect"),
    N_ ("Bytes that nothing points to, and those that only they lead to") },
  { "DIB", N_ ("Lost, Indirect Part"),
    N_ ("Bytes that only lost blocks point to, counted where those blocks were allocated") },
  { "RBk", N_ ("Still Reachable Blocks") },
  { "PBk", N_ ("Possibly Lost Blocks") },
  { "IBk", N_ ("Indirectly Lost Blocks") },
  { "DBk", N_ ("Definitely Lost Blocks") },
};

const char *
gv_xtree_get_memory_metric_name (guint index)
{
  return figures[index].name;
}

GvMetric *
gv_xtree_metric_new (const char *name)
{
  GvUnit unit = { g_str_has_suffix (name, "Bk") ? GV_UNIT_COUNT : GV_UNIT_BYTES };
  gboolean is_change = name[0] == 'i' || name[0] == 'd';

  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      g_autofree char *title = NULL;

      if (!g_str_equal (name + is_change, figures[i].name))
        continue;
      if (is_change)
        title =
            g_strdup_printf (name[0] == 'i' ? _("%s, Increase") : _("%s, Decrease"), _(figures[i].title));
      else
        title = g_strdup (_(figures[i].title));
      return gv_metric_new (name, title,
                            figures[i].explanation != NULL && !is_change
                            ? _(figures[i].explanation) : title, unit);
    }
  return NULL;
}

/* The file's “definitely lost” includes the indirect bytes, and that of Memcheck's summary does not. */
static void
add_direct_bytes (GvBuilder *builder, const GvMetric *lost, const GvMetric *indirect)
{
  GvMetric *metric = gv_metric_new (
      DIRECT_BYTES, _("Definitely Lost"),
                       _("Bytes that nothing points to, without those that they lead to"), lost->unit);

  metric->flags = GV_METRIC_DERIVED;
  gv_metric_add_term (metric, lost->terms[0].column, 1);
  gv_metric_add_term (metric, indirect->terms[0].column, -1);
  gv_builder_add_metric (builder, metric);
}

void
gv_xtree_rank_leaks (GvBuilder *builder)
{
  static const char *const rising[] = { "RB", "PB", "IB", DIRECT_BYTES, "DB" };
  GvProfile *profile = builder->profile;
  const GvMetric *lost = gv_profile_find_metric (profile, "DB");
  const GvMetric *indirect = gv_profile_find_metric (profile, "DIB");
  GvCost totals[GV_MAX_COLUMNS];

  if (lost == NULL)
    return;
  if (indirect != NULL && gv_profile_find_metric (profile, DIRECT_BYTES) == NULL)
    add_direct_bytes (builder, lost, indirect);

  gv_profile_sum_costs (profile, GV_NONE, NULL, totals);
  for (guint i = 0; i < G_N_ELEMENTS (rising); i++)
    {
      GvMetric *metric = (GvMetric *) gv_profile_find_metric (profile, rising[i]);

      if (metric == NULL)
        continue;
      metric->rank = i + 1;
      if (gv_metric_sum (metric, totals) > 0)
        profile->default_metric = metric;
    }
}
