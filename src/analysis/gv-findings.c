#include "config.h"

#include "analysis/gv-findings.h"

#include "analysis/gv-call-graph.h"
#include "analysis/gv-lines.h"
#include "analysis/gv-series.h"
#include "analysis/gv-system-code.h"

#include <glib/gi18n.h>

#define MIN_GROWTH_BYTES (64 << 10)
#define MIN_GROWTH_SHARE 0.05
#define MIN_RISES 3
#define MIN_LIBRARY_SHARE 0.1
#define MAX_SINGLE_CALL_SHARE 0.75

static void
clear_finding (gpointer data)
{
  g_free (((GvFinding *) data)->evidence);
}

/* Goes back from the last snapshot for as long as the site rose. Massif often takes two at one moment, so
 * standing still once does not end the rise. A site that was left out as too small starts it. */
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
  guint n_snapshots = 1;
  g_autofree char *size = NULL;
  GvFinding finding = { "keeps-growing", .function = site->frame.function, .line = site->frame.line,
                        .metric = scope->profile->default_metric };

  while (lowest > 0 && (snapshot = gv_timeline_step_to_stacks (timeline, snapshot, -1)) != GV_NONE)
    {
      GvValue earlier = gv_series_read (series, site->identity, snapshot).value;

      if (earlier > lowest || (earlier == lowest && stood_still))
        break;
      if (earlier < lowest)
        {
          n_snapshots += 1 + stood_still;
          n_rises++;
        }
      stood_still = earlier == lowest;
      lowest = earlier;
    }
  if (n_rises < MIN_RISES || (double) (last - lowest) < least)
    return;

  /* Where it started is not said: Massif may have left out part of the site there. */
  size = gv_format_bytes (last);
  finding.size = (double) (last - lowest);
  finding.title = _("Keeps growing");
  finding.advice = _("Check that these blocks are freed, or put a limit on what holds them.");
  finding.evidence =
      g_strdup_printf (ngettext ("Rises to %s over the last %u snapshot with stacks",
                                 "Rises to %s over the last %u snapshots with stacks", n_snapshots),
                       size, n_snapshots);
  g_array_append_val (findings, finding);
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
    if (gv_function_is_named (scope->profile, sites[i].frame.function))
      check_growth (scope, &sites[i], least, findings);
}

static GvFinding
describe_library_call (const GvProfile *profile, const GvLine *call, double cost, GvFigure share)
{
  const GvPlace *place = &call->place;
  g_autofree char *callee = gv_grouping_dup_label (GV_GROUP_BY_FUNCTION, profile, place->target);
  g_autofree char *calls = gv_format_count (call->count);
  g_autofree char *percent = gv_figure_format (share, (GvUnit){ GV_UNIT_PERCENT });
  GvFinding finding = { "library-cost", .size = cost, .function = place->function,
                        .metric = profile->default_metric };

  /* The line of a call in inlined code is one of another file. */
  finding.line = place->file == gv_profile_get_function (profile, place->function)->file ? place->line : 0;
  finding.title = _("Library cost");
  if (call->count == 1)
    finding.advice = _("Give it less to do, or use something cheaper.");
  else
    finding.advice = _("Call it less often, keep its results, or use something cheaper.");

  if (call->count > 0)
    finding.evidence = g_strdup_printf (ngettext ("Spends %s of the run in %s (%s call)",
                                                  "Spends %s of the run in %s (%s calls)",
                                                  (gulong) MIN (call->count, G_MAXINT32)),
                                        percent, callee, calls);
  else
    finding.evidence = g_strdup_printf (_("Spends %s of the run in %s"), percent, callee);
  return finding;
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
  double came_back;
  GvFinding finding;
  GvFigure share;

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

  came_back = MAX (all_calls - hidden_cost, 0);
  share = gv_figure_real (100 * (most - came_back) / total);
  share.flags |= came_back > total / 2000 ? GV_FIGURE_LOWER_BOUND : 0;

  /* One call that is nearly the whole run is the program handing over to its framework. */
  if (heaviest == NULL || most - came_back < MIN_LIBRARY_SHARE * total ||
      (heaviest->count == 1 && most > MAX_SINGLE_CALL_SHARE * total))
    return;

  finding = describe_library_call (profile, heaviest, most - came_back, share);
  g_array_append_val (findings, finding);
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
          gv_function_is_named (scope->profile, scope->groups.members.data[vertex]))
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
