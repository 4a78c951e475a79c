/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The heap over time. */

#pragma once

#include "analysis/gv-scope.h"
#include "render/gv-canvas.h"

typedef struct
{
  GvScope *scope;
  const GvProfile *before; /* a run to draw over it, or NULL */
  double width;
  double height;
  double from; /* the stretch of the run that is shown; both 0 for all of it */
  double to;
  gboolean names_sites; /* in its legend; in a window the table does that */

  /* Snapshots to mark, or GV_NONE */
  guint32 selected;
  guint32 baseline;
  guint32 hovered;
} GvHeapChart;

void gv_heap_chart_init (GvHeapChart *self, GvScope *scope, double width, double height);
void gv_heap_chart_draw (const GvHeapChart *self, const GvCanvas *canvas);

double gv_heap_chart_get_time (const GvHeapChart *self, double x);

/* The snapshot nearest to @x. One with stacks wins over one that is only slightly nearer. */
guint32 gv_heap_chart_pick (const GvHeapChart *self, double x);

/* The series colour of a site's band, or -1 if it has none. */
int gv_heap_chart_find_band (GvScope *scope, guint64 site);
