/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "render/gv-axis.h"

#include <math.h>

static double
round_up (double step)
{
  double power = pow (10, floor (log10 (step)));

  return power * (step <= power ? 1 : step <= 2 * power ? 2 : step <= 5 * power ? 5 : 10);
}

GvAxis
gv_axis_plan (double from, double to, double max_ticks, GvUnit unit)
{
  double scale = MAX (unit.step, 1);
  GvAxis axis = { unit };

  axis.prefix = gv_unit_choose_prefix (unit.kind, to * scale, &axis.prefix_size);
  axis.step = round_up (MAX ((to - from) * scale / MAX (max_ticks, 1), 1) / axis.prefix_size) *
              axis.prefix_size / scale;
  return axis;
}

char *
gv_axis_format_tick (const GvAxis *self, double value)
{
  double scale = MAX (self->unit.step, 1) / self->prefix_size;
  int decimals = (int) CLAMP (ceil (-log10 (self->step * scale) - 1e-9), 0, 12);

  if (value == 0)
    return g_strdup ("0");
  return g_strdup_printf ("%.*f%s%s", decimals, value * scale, *self->prefix != '\0' ? " " : "",
                          self->prefix);
}
