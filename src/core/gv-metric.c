/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/gv-metric.h"

GvMetric *
gv_metric_new (const char *id, const char *title, const char *explanation, GvUnit unit)
{
  GvMetric *self = g_new0 (GvMetric, 1);

  self->id = g_utf8_make_valid (id, -1);
  self->title = g_utf8_make_valid (title, -1);
  self->explanation = g_utf8_make_valid (explanation, -1);
  self->unit = unit;
  self->factor = 1;
  return self;
}

void
gv_metric_free (GvMetric *self)
{
  g_free (self->id);
  g_free (self->title);
  g_free (self->explanation);
  g_free (self->terms);
  g_free (self);
}

void
gv_metric_add_term (GvMetric *self, guint column, gint64 factor)
{
  self->terms = g_renew (GvTerm, self->terms, self->n_terms + 1);
  self->terms[self->n_terms++] = (GvTerm){ column, factor };
}

void
gv_metric_add_divisor (GvMetric *self, guint column)
{
  g_return_if_fail (self->n_divisors < G_N_ELEMENTS (self->divisors));

  self->divisors[self->n_divisors++] = column;
}

static GvFigure
read_largest (const GvMetric *self, const GvCost *costs)
{
  GvFigure largest = { .flags = GV_FIGURE_LOWER_BOUND };

  for (guint i = 0; i < self->n_terms; i++)
    largest.value = MAX (largest.value, (GvValue) costs[self->terms[i].column]);
  return largest;
}

static GvFigure
read_ratio (const GvMetric *self, const GvCost *costs)
{
  double divisor = self->n_divisors == 0 ? 1 : 0;

  for (guint i = 0; i < self->n_divisors; i++)
    divisor += (double) costs[self->divisors[i]];
  return gv_figure_real (divisor > 0 ? (double) gv_metric_sum (self, costs) * self->factor / divisor : 0);
}

GvFigure
gv_metric_read (const GvMetric *self, const GvCost *costs)
{
  if (self->rule == GV_METRIC_RATIO)
    return read_ratio (self, costs);
  if (self->rule == GV_METRIC_LARGEST)
    return read_largest (self, costs);
  return gv_figure_exact (gv_metric_sum (self, costs));
}
