#include "config.h"

#include "analysis/gv-findings.h"

#include "analysis/gv-call-graph.h"
#include "analysis/gv-lines.h"
#include "analysis/gv-series.h"

#include <glib/gi18n.h>

#define MIN_GROWTH_BYTES (64 << 10)
#define MIN_GROWTH_SHARE 0.05
#define MIN_RISES 3
#define MIN_LIBRARY_SHARE 0.1

static void
clear_finding (gpointer data)
{
  g_free (((GvFinding *) data)->evidence);
}

static gboolean
is_placeholder (const GvScope *scope, guint32 function)
{
  return (gv_profile_get_function (scope->profile, function)->flags & GV_FUNCTION_PLACEHOLDER) != 0;
}

/* Goes back from the last snapshot for as long as the site rose. Massif often takes two at one moment, so
 * standing still once does not end the rise. */
static void
check_growth (GvScope *scope, const GvSeriesSite *site, double least, GArray *findings)
{
  const GvTimeline *timeline = &scope->profile->timeline;
  const GvSeries *series = gv_scope_get_series (scope);
  guint32 snapshot = gv_timeline_step_to_stacks (timeline, (guint32) timeline->snapshots.len, -1);
  GvValue last = gv_series_read (series, site->identity, snapshot).value;
  GvValue lowest = last;
  gboolean stood_still = FALSE;
  guint n_rises = 0;

  while ((snapshot = gv_timeline_step_to_stacks (timeline, snapshot, -1)) != GV_NONE)
    {
      GvFigure earlier = gv_series_read (series, site->identity, snapshot);

      if ((earlier.flags & GV_FIGURE_MISSING) || earlier.value > lowest ||
          (earlier.value == lowest && stood_still))
        break;
      stood_still = earlier.value == lowest;
      n_rises += !stood_still;
      lowest = earlier.value;
    }

  if (n_rises >= MIN_RISES && (double) (last - lowest) >= least)
    {
      g_autofree char *from = gv_format_bytes (lowest);
      g_autofree char *to = gv_format_bytes (last);
      GvFinding finding = {
        "keeps-growing",
        _("Keeps growing"),
           g_strdup_printf (ngettext ("Rises from %s to %s over the last %u snapshot with stacks",
                                      "Rises from %s to %s over the last %u snapshots with stacks",
                                      n_rises + 1),
                            from, to, n_rises + 1),
           _("Check that these blocks are freed, or put a limit on what holds them."),
              (double) (last - lowest), site->frame.function, site->frame.line,
              scope->profile->default_metric,
        };

      g_array_append_val (findings, finding);
    }
}

static void
find_growth (GvScope *scope, GArray *findings)
{
  const GvTimeline *timeline = &scope->profile->timeline;
  double least =
      MAX (MIN_GROWTH_SHARE * (double) timeline->snapshots.data[gv_timeline_find_highest (timeline)].heap,
           MIN_GROWTH_BYTES);
  gsize n_sites;
  const GvSeriesSite *sites = gv_series_get_sites (gv_scope_get_series (scope), &n_sites);

  for (gsize i = 0; i < n_sites && (double) sites[i].highest >= least; i++)
    if (!is_placeholder (scope, sites[i].frame.function))
      check_growth (scope, &sites[i], least, findings);
}

/* @hidden_cost is all that hidden code added to the function: a call that comes back to visible code cost
 * more. */
static void
check_library_calls (GvScope *scope, guint32 vertex, double hidden_cost, double total, GArray *findings)
{
  const GvProfile *profile = scope->profile;
  g_autoptr (GvLines) lines = gv_lines_new (scope, GV_NONE, vertex, 0);
  const GvLine *heaviest = NULL;
  double all_calls = 0;
  double most = 0;

  for (gsize i = 0; i < lines->lines.len; i++)
    {
      const GvLine *line = &lines->lines.data[i];
      double cost = (double) gv_metric_sum (profile->default_metric, gv_lines_get_costs (lines, i));

      if (line->place.kind != GV_RECORD_CALL || !scope->hidden[line->place.target])
        continue;
      all_calls += cost;
      if (cost > most)
        {
          heaviest = line;
          most = cost;
        }
    }

  if (heaviest != NULL)
    {
      double came_back = MAX (all_calls - hidden_cost, 0);
      GvFigure share = gv_figure_real (100 * (most - came_back) / total);
      g_autofree char *callee = gv_grouping_dup_label (GV_GROUP_BY_FUNCTION, profile, heaviest->place.target);
      g_autofree char *calls = gv_format_count (heaviest->count);
      g_autofree char *percent = NULL;
      GvFinding finding = { "library-cost",
                            _("Library cost"), NULL,
                               _("Call it less often, keep its results, or use something cheaper."),
                                  most - came_back, heaviest->place.function, heaviest->place.line,
                                  profile->default_metric };

      if (finding.size < MIN_LIBRARY_SHARE * total)
        return;

      share.flags |= came_back > total / 2000 ? GV_FIGURE_LOWER_BOUND : 0;
      percent = gv_figure_format (share, (GvUnit){ GV_UNIT_PERCENT });
      if (heaviest->count > 0)
        finding.evidence = g_strdup_printf (ngettext ("Spends %s of the run in %s (%s call)",
                                                      "Spends %s of the run in %s (%s calls)",
                                                      (gulong) MIN (heaviest->count, G_MAXINT32)),
                                            percent, callee, calls);
      else
        finding.evidence = g_strdup_printf (_("Spends %s of the run in %s"), percent, callee);
      g_array_append_val (findings, finding);
    }
}

static void
find_library_costs (GvScope *scope, GArray *findings)
{
  g_autoptr (GvCallGraph) graph = gv_scope_ref_graph (scope, GV_NONE, FALSE);
  const GvMetric *metric = scope->profile->default_metric;
  double total = (double) gv_metric_sum (metric, graph->totals);

  for (guint32 vertex = 0; graph->own_self != NULL && total > 0 && vertex < graph->n_vertices; vertex++)
    {
      double hidden_cost =
          (double) (gv_metric_sum (metric, gv_call_graph_row (graph, graph->self, vertex)) -
                    gv_metric_sum (metric, gv_call_graph_row (graph, graph->own_self, vertex)));

      if (hidden_cost >= MIN_LIBRARY_SHARE * total &&
          !is_placeholder (scope, scope->groups.members.data[vertex]))
        check_library_calls (scope, vertex, hidden_cost, total, findings);
    }
}

static int
compare_findings (gconstpointer a, gconstpointer b)
{
  return (((const GvFinding *) a)->size < ((const GvFinding *) b)->size) -
         (((const GvFinding *) a)->size > ((const GvFinding *) b)->size);
}

GArray *
gv_find_problems (GvScope *scope)
{
  const GvProfile *profile = scope->profile;
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (GvFinding));

  g_array_set_clear_func (findings, clear_finding);
  if (gv_profile_has_timeline (profile))
    find_growth (scope, findings);
  else if (gv_profile_has_stacks (profile) && gv_profile_find_metric (profile, GV_PEAK_BYTES) != NULL)
    gv_find_block_problems (scope, findings);
  else if (!gv_profile_has_stacks (profile) && !profile->records_allocations)
    find_library_costs (scope, findings);

  g_array_sort (findings, compare_findings);
  return g_array_set_size (findings, MIN (findings->len, GV_MAX_FINDINGS));
}
