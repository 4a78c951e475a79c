/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Round numbers along an axis. */

#pragma once

#include "core/gv-figure.h"

typedef struct
{
  GvUnit unit;
  double step; /* between ticks, in recorded units */
  double prefix_size;
  const char *prefix;
} GvAxis;

/* Has at most @max_ticks steps between @from and @to. Steps of bytes are round in KiB and MiB. */
GvAxis gv_axis_plan (double from, double to, double max_ticks, GvUnit unit);

char *gv_axis_format_tick (const GvAxis *self, double value);
