/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rule for a heap over time: a site that is still rising when the recording ends. */

#include "config.h"

#include "analysis/findings/gv-arenas.h"
#include "analysis/findings/gv-rules.h"
#include "analysis/gv-series.h"

#include <glib/gi18n.h>

#define MIN_GROWTH_BYTES (64 * GV_KIB)
#define MIN_GROWTH_SHARE 0.05
#define MIN_HIGHS 3
#define MIN_HIGHS_AMID_SWINGS 5
#define MIN_FALLS_OF_A_SWING 4
#define MIN_DIPS_OF_A_HABIT 2

/* Falling below this share of the highest value so far is a dip, unless that value is a small part of the
 * top. */
#define DIP 0.95
#define START_UP 0.05

typedef GV_ARRAY (double) Values;

/* The shape of some values from their last lowest point on. */
typedef struct
{
  gsize start;
  gsize last_high;
  double highest;
  guint n_highs;
  guint n_falls;  /* from one value to the next, as deep as a dip */
  guint n_dips;   /* that a new high followed */
  double deepest; /* of those, as a share of the high before; DIP if there are none */
  double end;     /* the lowest after the last high, as a share of it */
} Shape;

static Shape
measure (const Values *values)
{
  Shape shape = { .deepest = DIP, .end = 1 };
  double top = 0;

  if (values->len == 0)
    return shape;

  for (gsize i = 0; i < values->len; i++)
    {
      top = MAX (top, values->data[i]);
      shape.n_falls += i > 0 && values->data[i] < DIP * values->data[i - 1];
      if (values->data[i] <= values->data[shape.start])
        shape.start = i;
    }

  shape.highest = values->data[shape.last_high = shape.start];
  for (gsize i = shape.start + 1; i < values->len; i++)
    if (values->data[i] > shape.highest)
      {
        if (shape.end < DIP && shape.highest >= START_UP * top)
          {
            shape.n_dips++;
            shape.deepest = MIN (shape.deepest, shape.end);
          }
        shape.highest = values->data[shape.last_high = i];
        shape.n_highs++;
        shape.end = 1;
      }
    else
      shape.end = MIN (shape.end, values->data[i] / shape.highest);
  return shape;
}

/* A heap that is collected, or a cache that is trimmed, falls now and then. One more fall is then no ending.
 */
static gboolean
ends_as_it_went (Shape shape)
{
  return shape.end >= (shape.n_dips > 0 ? 0.7 * shape.deepest : DIP);
}

static double
find_lowest (const Values *values, gsize start, guint third)
{
  gsize length = values->len - start;
  double lowest = G_MAXDOUBLE;

  for (gsize i = start + third * length / 3; i < start + (third + 1) * length / 3; i++)
    lowest = MIN (lowest, values->data[i]);
  return lowest;
}

/* How much the site has gained for good; 0 if it is not rising. With dips only the floor counts: garbage
 * between two collections rises too. */
static double
measure_rise (const Values *values, Shape shape)
{
  gsize length = values->len - shape.start;
  gsize since_high = values->len - 1 - shape.last_high;
  double floors[3];

  if (shape.n_highs < MIN_HIGHS || !ends_as_it_went (shape))
    return 0;
  if (shape.n_dips == 0)
    return since_high <= MAX (1, length / 10) ? shape.highest - values->data[shape.start] : 0;

  for (guint third = 0; third < 3; third++)
    floors[third] = find_lowest (values, shape.start, third);
  if (since_high > length / 2 || floors[1] <= floors[0] || floors[2] < 1.1 * floors[1])
    return 0;
  return floors[2] - floors[0];
}

/* Massif takes no snapshot at the end, but it takes the peak just before a free. If the heap has fallen since
 * the site last rose, or has not passed that peak, the program may well have freed everything. */
static gboolean
may_be_freed (const GvTimeline *timeline, Shape heap, guint32 last_high)
{
  if (heap.n_dips >= MIN_DIPS_OF_A_HABIT && ends_as_it_went (heap))
    return FALSE;
  if (heap.end < DIP && (last_high <= heap.last_high ||
                         (double) timeline->snapshots.data[last_high].heap >= DIP * heap.highest))
    return TRUE;
  return timeline->marked_peak != GV_NONE && timeline->marked_peak + 1 >= last_high &&
         gv_timeline_find_highest (timeline) <= timeline->marked_peak + 1;
}

/* A few samples of a heap that swings can rise by chance, and a rise that ended long before the run is over.
 */
static gboolean
lasts (const GvTimeline *timeline, Shape heap, Shape shape, guint32 last_high)
{
  const GvSnapshot *snapshots = timeline->snapshots.data;
  double end = gv_array_last (&timeline->snapshots).time;

  return (heap.n_falls < MIN_FALLS_OF_A_SWING || shape.n_highs >= MIN_HIGHS_AMID_SWINGS) &&
         end - snapshots[last_high].time <= (shape.n_dips > 0 ? 0.5 : 0.25) * (end - snapshots[0].time);
}

static Shape
measure_heap (const GvTimeline *timeline)
{
  Values values = { 0 };
  Shape shape;

  for (gsize i = 0; i < timeline->snapshots.len; i++)
    gv_array_push (&values, (double) timeline->snapshots.data[i].heap);
  shape = measure (&values);
  gv_array_clear (&values);
  return shape;
}

static GvFinding
describe (const GvScope *scope, const GvSeriesSite *site, Shape shape, guint n_snapshots, double rise)
{
  /* Where it started is not said: Massif may have left out part of the site there. */
  g_autofree char *size = gv_format_bytes ((GvValue) shape.highest);

  return (GvFinding){
    .kind = "keeps-growing",
    .title = _("Keeps growing"),
        .evidence = g_strdup_printf (
            shape.n_dips > 0
                ? ngettext ("Rises to %s, with dips, over the last %u snapshot with stacks",
                            "Rises to %s, with dips, over the last %u snapshots with stacks", n_snapshots)
                : ngettext ("Rises to %s over the last %u snapshot with stacks",
                            "Rises to %s over the last %u snapshots with stacks", n_snapshots),
            size, n_snapshots),
        .advice = _("If it should level off, free these blocks sooner or put a limit on what holds them."),
                     .saving = rise, .function = site->frame.function, .line = site->frame.line,
                     .metric = scope->profile->default_metric,
        };
}

/* Only the site that gains most is named: the others mostly hang from it, or tell the same story. */
void
gv_find_growth (GvScope *scope, GArray *findings)
{
  const GvTimeline *timeline = &scope->profile->timeline;
  const GvSeries *series = gv_scope_get_series (scope);
  Shape heap = measure_heap (timeline);
  double least =
      MAX (MIN_GROWTH_SHARE * (double) timeline->snapshots.data[gv_timeline_find_highest (timeline)].heap,
           MIN_GROWTH_BYTES);
  double heap_at_end = (double) gv_array_last (&timeline->snapshots).heap;
  gsize n_sites;
  const GvSeriesSite *sites = gv_series_get_sites (series, &n_sites);
  g_auto (GvIds) snapshots = { 0 };
  GvFinding best = { 0 };
  Values values = { 0 };

  for (guint32 i = 0; i < timeline->snapshots.len; i++)
    if (timeline->snapshots.data[i].stack_set != GV_NONE)
      gv_array_push (&snapshots, i);

  for (gsize i = 0; snapshots.len > 0 && i < n_sites && (double) sites[i].highest >= MAX (least, best.saving);
       i++)
    {
      Shape shape;
      double rise;

      /* Where a site was left out as too small, it reads as 0. */
      for (values.len = 0; values.len < snapshots.len;)
        gv_array_push (&values,
                       (double) gv_series_read (series, sites[i].identity, snapshots.data[values.len]).value);

      shape = measure (&values);
      rise = measure_rise (&values, shape);
      if (rise < MAX (least, best.saving) || heap_at_end < DIP * rise ||
          !gv_can_blame (scope, sites[i].frame.function) ||
          !lasts (timeline, heap, shape, snapshots.data[shape.last_high]) ||
          may_be_freed (timeline, heap, snapshots.data[shape.last_high]) ||
          gv_sum_arenas (scope, snapshots.data[shape.last_high], &sites[i].identity) > rise / 2)
        continue;

      g_free (best.evidence);
      best = describe (scope, &sites[i], shape, (guint) (values.len - shape.start), rise);
    }

  if (best.evidence != NULL)
    g_array_append_val (findings, best);
  gv_array_clear (&values);
}
