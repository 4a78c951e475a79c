/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "render/gv-heap-chart.h"

#include "analysis/gv-series.h"
#include "analysis/gv-summary.h"
#include "render/gv-axis.h"
#include "render/gv-flag-labels.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN_LEFT 72
#define MARGIN_RIGHT 20
#define MARGIN_TOP 30
#define MARGIN_BOTTOM 44
#define LEGEND_ROW 20
#define MIN_BAND_WIDTH 6
#define PICK_SLACK 6
#define OTHER_SITES_SHADE 0.26
#define N_BANDS GV_N_SERIES_COLORS

typedef enum
{
  LEVEL_HEAP,
  LEVEL_OVERHEAD,
  LEVEL_TOTAL
} Level;

typedef struct
{
  const GvHeapChart *chart;
  const GvCanvas *canvas;
  const GvProfile *profile;
  double left, right, top, bottom;
  double from, to;
  double highest;
} Plot;

void
gv_heap_chart_init (GvHeapChart *self, GvScope *scope, double width, double height)
{
  *self = (GvHeapChart){
    scope, NULL, width, height, .selected = GV_NONE, .baseline = GV_NONE, .hovered = GV_NONE
  };
}

static Plot
make_plot (const GvHeapChart *chart, const GvCanvas *canvas)
{
  const GvProfile *profile = chart->scope->profile;
  Plot plot = {
    chart,      canvas, profile,     MARGIN_LEFT, MAX (chart->width - MARGIN_RIGHT, MARGIN_LEFT + 1),
    MARGIN_TOP, 0,      chart->from, chart->to
  };

  if (chart->names_sites && chart->before == NULL)
    plot.top += 2 * LEGEND_ROW;
  plot.bottom = MAX (chart->height - MARGIN_BOTTOM, plot.top + 1);

  /* A little room on the right shows the last snapshot's level. */
  if (plot.to <= plot.from)
    plot.to =
        MAX (MAX (profile->clock.end, chart->before != NULL ? chart->before->clock.end : 0) * 1.01, 1e-9);
  return plot;
}

static double
to_x (const Plot *plot, double time)
{
  /* Cairo's coordinates are limited, and a deep zoom would pass them. */
  return CLAMP (plot->left + (time - plot->from) / (plot->to - plot->from) * (plot->right - plot->left), -1e6,
                1e6);
}

static double
to_y (const Plot *plot, double bytes)
{
  return plot->bottom - bytes / plot->highest * (plot->bottom - plot->top);
}

static double
get_level (const GvSnapshot *snapshot, Level level)
{
  return (double) snapshot->heap + (level != LEVEL_HEAP ? (double) snapshot->extra : 0) +
         (level == LEVEL_TOTAL ? (double) snapshot->stacks : 0);
}

double
gv_heap_chart_get_time (const GvHeapChart *self, double x)
{
  Plot plot = make_plot (self, NULL);

  return plot.from +
         (CLAMP (x, plot.left, plot.right) - plot.left) / (plot.right - plot.left) * (plot.to - plot.from);
}

guint32
gv_heap_chart_pick (const GvHeapChart *self, double x)
{
  Plot plot = make_plot (self, NULL);
  const GvTimeline *timeline = &plot.profile->timeline;
  double least = INFINITY;
  guint32 nearest = 0;

  for (guint32 i = 0; i < timeline->snapshots.len; i++)
    {
      double distance = fabs (to_x (&plot, timeline->snapshots.data[i].time) - x) -
                        (timeline->snapshots.data[i].stack_set != GV_NONE ? PICK_SLACK : 0);

      if (distance < least)
        {
          least = distance;
          nearest = i;
        }
    }
  return nearest;
}

static const GvSeriesSite *
get_bands (GvScope *scope, gsize *n_bands)
{
  const GvSeriesSite *sites = gv_series_get_sites (gv_scope_get_series (scope), n_bands);

  *n_bands = MIN (*n_bands, N_BANDS);
  return sites;
}

int
gv_heap_chart_find_band (GvScope *scope, guint64 site)
{
  gsize n_bands;
  const GvSeriesSite *bands = get_bands (scope, &n_bands);

  for (gsize i = 0; i < n_bands; i++)
    if (bands[i].identity == site)
      return (int) i;
  return -1;
}

static void
trace_curve (const Plot *plot, const GvTimeline *timeline, Level level)
{
  cairo_t *cr = plot->canvas->cr;
  double x = 0;
  double y = 0;

  cairo_new_path (cr);
  for (gsize i = 0; i < timeline->snapshots.len; i++)
    {
      x = to_x (plot, timeline->snapshots.data[i].time);
      if (i > 0 && timeline->is_stepped)
        cairo_line_to (cr, x, y);
      y = to_y (plot, get_level (&timeline->snapshots.data[i], level));
      cairo_line_to (cr, x, y);
    }
  cairo_line_to (cr, x + MIN_BAND_WIDTH, y);
}

static void
trace_area (const Plot *plot, Level level)
{
  const GvTimeline *timeline = &plot->profile->timeline;

  trace_curve (plot, timeline, level);
  cairo_line_to (plot->canvas->cr, to_x (plot, gv_array_last (&timeline->snapshots).time) + MIN_BAND_WIDTH,
                 plot->bottom);
  cairo_line_to (plot->canvas->cr, to_x (plot, timeline->snapshots.data[0].time), plot->bottom);
}

static GvColor
get_level_color (const GvCanvas *canvas, Level level)
{
  if (level == LEVEL_TOTAL)
    return gv_canvas_get_tint (canvas, (GvColor){ 0.57, 0.25, 0.67 }, 0.45);
  return gv_canvas_get_shade (canvas, level == LEVEL_HEAP ? 0.1 : 0.45);
}

static void
hatch (const GvCanvas *canvas, double x, double y, double width, double height)
{
  for (int offset = 0; offset < width + height; offset += 7)
    {
      cairo_move_to (canvas->cr, x + offset, y);
      cairo_rel_line_to (canvas->cr, -height, height);
    }
  gv_canvas_set_color (canvas, gv_canvas_get_shade (canvas, 0.24), 1);
  cairo_set_line_width (canvas->cr, 1);
  cairo_stroke (canvas->cr);
}

static double
sum_bands (const Plot *plot, guint32 snapshot, gsize n_summed)
{
  const GvSeries *series = gv_scope_get_series (plot->chart->scope);
  gsize n_bands;
  const GvSeriesSite *bands = get_bands (plot->chart->scope, &n_bands);
  double sum = 0;

  if (n_summed > n_bands)
    return (double) plot->profile->timeline.snapshots.data[snapshot].heap;
  for (gsize i = 0; i < n_summed; i++)
    sum += (double) gv_series_read (series, bands[i].identity, snapshot).value;
  return sum;
}

/* The top of @n_summed bands, over each run of snapshots with stacks. Between them nothing is known. */
static void
trace_bands (const Plot *plot, gsize n_summed)
{
  const GvTimeline *timeline = &plot->profile->timeline;
  const GvSnapshot *snapshots = timeline->snapshots.data;
  cairo_t *cr = plot->canvas->cr;
  double start = 0;
  double y = 0;

  for (guint32 i = 0; i < timeline->snapshots.len; i++)
    {
      gboolean is_first = i == 0 || snapshots[i - 1].stack_set == GV_NONE;
      gboolean has_next = i + 1 < timeline->snapshots.len;
      double x = to_x (plot, snapshots[i].time);

      if (snapshots[i].stack_set == GV_NONE)
        continue;

      if (is_first)
        cairo_move_to (cr, start = x - (timeline->is_stepped ? 0 : MIN_BAND_WIDTH / 2.0), plot->bottom);
      else if (timeline->is_stepped)
        cairo_line_to (cr, x, y);
      y = to_y (plot, sum_bands (plot, i, n_summed));
      cairo_line_to (cr, is_first ? start : x, y);

      if (!has_next || snapshots[i + 1].stack_set == GV_NONE)
        {
          double end = MAX (has_next && timeline->is_stepped ? to_x (plot, snapshots[i + 1].time) : x,
                            has_next ? start + MIN_BAND_WIDTH : x + MIN_BAND_WIDTH);

          cairo_line_to (cr, end, y);
          cairo_line_to (cr, end, plot->bottom);
        }
    }
}

static void
draw_areas (const Plot *plot)
{
  static const Level back_to_front[] = { LEVEL_TOTAL, LEVEL_OVERHEAD, LEVEL_HEAP };
  const GvCanvas *canvas = plot->canvas;
  gsize n_bands;

  for (gsize i = 0; i < G_N_ELEMENTS (back_to_front); i++)
    {
      trace_area (plot, back_to_front[i]);
      gv_canvas_set_color (canvas, get_level_color (canvas, back_to_front[i]), 1);
      cairo_fill (canvas->cr);
    }

  /* One slanted edge, below the plot, keeps Cairo from cutting each step of a band with each step of the
   * clip. */
  cairo_save (canvas->cr);
  trace_area (plot, LEVEL_HEAP);
  cairo_rel_line_to (canvas->cr, 1, 1);
  cairo_rel_line_to (canvas->cr, -1, 0);
  cairo_clip (canvas->cr);
  if (plot->profile->stacks.sets.len < plot->profile->timeline.snapshots.len)
    hatch (canvas, plot->left, plot->top, plot->right - plot->left, plot->bottom - plot->top);

  get_bands (plot->chart->scope, &n_bands);
  for (gsize n_summed = n_bands + 1; n_summed > 0; n_summed--)
    {
      trace_bands (plot, n_summed);
      gv_canvas_set_color (canvas,
                           n_summed > n_bands ? gv_canvas_get_shade (canvas, OTHER_SITES_SHADE)
                                              : gv_color_for_series ((guint) n_summed - 1),
                           1);
      cairo_fill (canvas->cr);
    }
  cairo_restore (canvas->cr);
}

static void
stroke_total (const Plot *plot, const GvProfile *profile, GvColor color, double width, gboolean is_dashed)
{
  trace_curve (plot, &profile->timeline, LEVEL_TOTAL);
  gv_canvas_set_color (plot->canvas, color, 1);
  cairo_set_line_width (plot->canvas->cr, width);
  cairo_set_line_join (plot->canvas->cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_dash (plot->canvas->cr, (double[]){ 6, 3 }, is_dashed ? 2 : 0, 0);
  cairo_stroke (plot->canvas->cr);
  cairo_set_dash (plot->canvas->cr, NULL, 0, 0);
}

static void
draw_points (const Plot *plot)
{
  const GvTimeline *timeline = &plot->profile->timeline;
  cairo_t *cr = plot->canvas->cr;
  double last_point = -INFINITY;
  double last_mark = -INFINITY;

  for (gsize i = 0; i < timeline->snapshots.len; i++)
    {
      const GvSnapshot *snapshot = &timeline->snapshots.data[i];
      double x = to_x (plot, snapshot->time);

      if (x < plot->left || x > plot->right)
        continue;
      if (x - last_point >= 4)
        {
          cairo_new_sub_path (cr);
          cairo_arc (cr, last_point = x, to_y (plot, get_level (snapshot, LEVEL_TOTAL)), 1.6, 0, 2 * G_PI);
        }
      if (snapshot->stack_set != GV_NONE && x - last_mark >= 4)
        {
          cairo_move_to (cr, last_mark = x, plot->bottom + 1);
          cairo_rel_line_to (cr, 3, 5);
          cairo_rel_line_to (cr, -6, 0);
        }
    }
  gv_canvas_set_color (plot->canvas, gv_canvas_get_shade (plot->canvas, 0.8), 1);
  cairo_fill (cr);
}

static void
draw_axes (Plot *plot)
{
  const GvCanvas *canvas = plot->canvas;
  GvAxis bytes = gv_axis_plan (0, plot->highest, (plot->bottom - plot->top) / 30, (GvUnit){ GV_UNIT_BYTES });
  GvAxis time =
      gv_axis_plan (plot->from, plot->to, (plot->right - plot->left) / 90, plot->profile->clock.unit);
  double first_tick = ceil (plot->from / time.step);

  for (int i = 0; i * bytes.step <= plot->highest; i++)
    {
      g_autofree char *label = gv_axis_format_tick (&bytes, i * bytes.step);
      double y = round (to_y (plot, i * bytes.step));

      gv_canvas_set_color (canvas, gv_canvas_get_shade (canvas, i == 0 ? 0.4 : 0.12), 1);
      cairo_rectangle (canvas->cr, plot->left, y, plot->right - plot->left, 1);
      cairo_fill (canvas->cr);
      gv_canvas_set_color (canvas, gv_canvas_get_shade (canvas, 0.7), 1);
      gv_canvas_draw_text (canvas, label, plot->left - 8, y, 1, 0);
    }

  for (int i = 0; i < 100 && (first_tick + i) * time.step <= plot->to; i++)
    {
      g_autofree char *label = gv_axis_format_tick (&time, (first_tick + i) * time.step);
      double x = round (to_x (plot, (first_tick + i) * time.step));

      cairo_rectangle (canvas->cr, x, plot->bottom, 1, 8);
      cairo_fill (canvas->cr);
      gv_canvas_draw_text (canvas, label,
                           MIN (x, plot->chart->width - gv_canvas_measure_text (canvas, label) / 2 - 2),
                           plot->bottom + 17, 0.5, 0);
    }
  gv_canvas_draw_text (canvas, plot->profile->clock.title, (plot->left + plot->right) / 2, plot->bottom + 34,
                       0.5, 0);
}

static GvFlagLabel
measure_flag (const Plot *plot, guint32 index, const char *text)
{
  double x = index != GV_NONE ? to_x (plot, plot->profile->timeline.snapshots.data[index].time) : -1;

  return (GvFlagLabel){ x,
                        x < plot->left || x > plot->right ? 0 : gv_canvas_measure_text (plot->canvas, text) };
}

static void
draw_flag (const Plot *plot, guint32 index, const char *text, const GvFlagLabel *label)
{
  const GvCanvas *canvas = plot->canvas;
  double y;

  if (label->width == 0)
    return;

  y = to_y (plot, get_level (&plot->profile->timeline.snapshots.data[index], LEVEL_TOTAL));
  gv_canvas_set_color (canvas, canvas->foreground, 1);
  cairo_move_to (canvas->cr, label->mark, y - 2);
  cairo_rel_line_to (canvas->cr, 4, -7);
  cairo_rel_line_to (canvas->cr, -8, 0);
  cairo_fill (canvas->cr);
  gv_canvas_draw_text (canvas, text, label->start, y - 10, 0, 0);
}

static void
draw_peaks (const Plot *plot)
{
  const GvTimeline *timeline = &plot->profile->timeline;
  guint32 highest = gv_timeline_find_highest (timeline);
  guint32 peak = timeline->marked_peak;
  const char *peak_text = peak == highest ? _("Peak") : _("Marked peak");
  GvFlagLabel peak_label = measure_flag (plot, peak, peak_text);
  GvFlagLabel highest_label = measure_flag (plot, highest != peak ? highest : GV_NONE, _("Highest"));

  if (peak < highest)
    gv_flag_labels_place (&peak_label, &highest_label, plot->left, plot->chart->width);
  else
    gv_flag_labels_place (&highest_label, &peak_label, plot->left, plot->chart->width);
  draw_flag (plot, peak, peak_text, &peak_label);
  draw_flag (plot, highest, _("Highest"), &highest_label);
}

static void
draw_cursor (const Plot *plot, guint32 snapshot, GvColor color, double width)
{
  double x =
      snapshot != GV_NONE ? round (to_x (plot, plot->profile->timeline.snapshots.data[snapshot].time)) : -1;

  if (x < plot->left || x > plot->right)
    return;
  gv_canvas_set_color (plot->canvas, color, 1);
  cairo_rectangle (plot->canvas->cr, x - floor (width / 2), plot->top, width, plot->bottom - plot->top + 8);
  cairo_fill (plot->canvas->cr);
}

typedef struct
{
  double x;
  double y;
} Pen;

static void
draw_key (const Plot *plot, Pen *pen, GvColor color, gboolean is_hatched, const char *text)
{
  const GvCanvas *canvas = plot->canvas;

  if (plot->chart->names_sites &&
      pen->x + 16 + MIN (gv_canvas_measure_text (canvas, text), 320) > plot->right)
    *pen = (Pen){ plot->left, pen->y + LEGEND_ROW };

  cairo_save (canvas->cr);
  gv_canvas_add_rounded_rectangle (canvas, pen->x, pen->y - 6, 12, 12, 3);
  cairo_clip (canvas->cr);
  gv_canvas_set_color (canvas, color, 1);
  cairo_paint (canvas->cr);
  if (is_hatched)
    hatch (canvas, pen->x, pen->y - 6, 12, 12);
  cairo_restore (canvas->cr);

  gv_canvas_set_color (canvas, gv_canvas_get_shade (canvas, 0.8), 1);
  pen->x += 32 + gv_canvas_draw_text (canvas, text, pen->x + 16, pen->y, 0, 320);
}

static void
draw_legend (const Plot *plot)
{
  const GvTimeline *timeline = &plot->profile->timeline;
  const GvCanvas *canvas = plot->canvas;
  Pen pen = { plot->left, 13 };
  gboolean has_extra = FALSE;
  gboolean has_stacks = FALSE;
  gsize n_bands;
  const GvSeriesSite *bands = get_bands (plot->chart->scope, &n_bands);

  if (plot->chart->before != NULL)
    {
      draw_key (plot, &pen, gv_color_for_series (1), FALSE, _("Before (dashed)"));
      draw_key (plot, &pen, gv_color_for_series (0), FALSE, _("After"));
      return;
    }

  for (gsize i = 0; i < n_bands && plot->chart->names_sites; i++)
    {
      g_autofree char *name =
          gv_grouping_dup_label (plot->chart->scope->groups.grouping, plot->profile, bands[i].frame.function);
      g_autofree char *place =
          gv_function_dup_place (plot->profile, bands[i].frame.function, bands[i].frame.line);
      g_autofree char *text = g_strjoin (" ", name, place, NULL);

      draw_key (plot, &pen, gv_color_for_series ((guint) i), FALSE, text);
    }
  for (gsize i = 0; i < timeline->snapshots.len; i++)
    {
      has_extra |= timeline->snapshots.data[i].extra > 0;
      has_stacks |= timeline->snapshots.data[i].stacks > 0;
    }

  if (n_bands == N_BANDS)
    draw_key (plot, &pen, gv_canvas_get_shade (canvas, OTHER_SITES_SHADE), FALSE, _("Other sites"));
  if (plot->profile->stacks.sets.len < timeline->snapshots.len)
    draw_key (plot, &pen, get_level_color (canvas, LEVEL_HEAP), TRUE, _("Heap, sites not recorded"));
  if (has_extra)
    draw_key (plot, &pen, get_level_color (canvas, LEVEL_OVERHEAD), FALSE, _("Overhead"));
  if (has_stacks)
    draw_key (plot, &pen, get_level_color (canvas, LEVEL_TOTAL), FALSE, _("Stacks"));
}

static void
draw_readout (const Plot *plot, guint32 snapshot)
{
  const GvCanvas *canvas = plot->canvas;
  g_autofree char *title = gv_snapshot_dup_title (plot->profile, snapshot);
  g_autofree char *figures = gv_snapshot_dup_figures (plot->profile, snapshot);
  double width = MAX (gv_canvas_measure_text (canvas, title), gv_canvas_measure_text (canvas, figures)) + 20;
  double x = round (to_x (plot, plot->profile->timeline.snapshots.data[snapshot].time));

  x = MAX (x + 12 + width < plot->chart->width ? x + 12 : x - 12 - width, 0);
  gv_canvas_add_rounded_rectangle (canvas, x, plot->top, width, 48, 8);
  gv_canvas_set_color (canvas, (GvColor){ 0 }, 0.82);
  cairo_fill (canvas->cr);
  gv_canvas_set_color (canvas, (GvColor){ 1, 1, 1 }, 1);
  gv_canvas_draw_text (canvas, title, x + 10, plot->top + 15, 0, 0);
  gv_canvas_draw_text (canvas, figures, x + 10, plot->top + 33, 0, 0);
}

static double
find_highest_total (const GvProfile *profile)
{
  return profile != NULL
             ? get_level (&profile->timeline.snapshots.data[gv_timeline_find_highest (&profile->timeline)],
                          LEVEL_TOTAL)
             : 0;
}

void
gv_heap_chart_draw (const GvHeapChart *self, const GvCanvas *canvas)
{
  Plot plot = make_plot (self, canvas);

  g_return_if_fail (gv_profile_has (plot.profile, GV_HAS_TIMELINE));

  /* The room above the curve is for the flags. */
  plot.highest = MAX (MAX (find_highest_total (plot.profile), find_highest_total (self->before)), 1) *
                 (1 + 20 / MAX (plot.bottom - plot.top - 20, 20));
  draw_axes (&plot);
  draw_legend (&plot);

  cairo_save (canvas->cr);
  cairo_rectangle (canvas->cr, plot.left, 0, plot.right - plot.left, self->height);
  cairo_clip (canvas->cr);
  if (self->before == NULL)
    {
      draw_areas (&plot);
      stroke_total (&plot, plot.profile, gv_canvas_get_shade (canvas, 0.8), 1, FALSE);
    }
  else
    {
      trace_area (&plot, LEVEL_TOTAL);
      gv_canvas_set_color (canvas, gv_color_for_series (0), 0.15);
      cairo_fill (canvas->cr);
      stroke_total (&plot, plot.profile, gv_color_for_series (0), 2, FALSE);
      stroke_total (&plot, self->before, gv_color_for_series (1), 2, TRUE);
    }
  cairo_restore (canvas->cr);

  draw_points (&plot);
  draw_cursor (&plot, self->hovered, gv_canvas_get_shade (canvas, 0.6), 1);
  draw_cursor (&plot, self->baseline, gv_color_for_series (1), 2);
  draw_cursor (&plot, self->selected, canvas->accent, 2);
  draw_peaks (&plot);
  if (self->hovered != GV_NONE)
    draw_readout (&plot, self->hovered);
}
