/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "render/gv-trend.h"

#include "analysis/gv-series.h"

#include <math.h>

#define BAR_WIDTH 2
#define MAX_BARS 256

void
gv_trend_draw (const GvCanvas *canvas, GvScope *scope, guint64 site, guint32 selected, double width,
               double height)
{
  const GvProfile *profile = scope->profile;
  const GvSeries *series = gv_scope_get_series (scope);
  int n_bars = (int) CLAMP (width / BAR_WIDTH, 1, MAX_BARS);
  double bars[MAX_BARS];
  double highest = 1;
  int selected_bar = -1;

  for (int i = 0; i < n_bars; i++)
    bars[i] = -1;

  for (guint32 i = 0; i < profile->timeline.snapshots.len; i++)
    {
      GvFigure bytes = gv_series_read (series, site, i);
      int bar =
          (int) (profile->timeline.snapshots.data[i].time / MAX (profile->clock.end, 1e-9) * (n_bars - 1));

      if (bytes.flags & GV_FIGURE_MISSING)
        continue;
      bars[bar] = MAX (bars[bar], (double) bytes.value);
      highest = MAX (highest, bars[bar]);
      selected_bar = i == selected ? bar : selected_bar;
    }

  for (int i = 0; i < n_bars; i++)
    {
      double bar_height = MAX (round (bars[i] / highest * height), 1);

      if (bars[i] < 0)
        continue;
      gv_canvas_set_color (canvas, i == selected_bar ? canvas->accent : canvas->foreground,
                           i == selected_bar ? 1 : 0.45);
      cairo_rectangle (canvas->cr, i * BAR_WIDTH, height - bar_height, BAR_WIDTH, bar_height);
      cairo_fill (canvas->cr);
    }
}
