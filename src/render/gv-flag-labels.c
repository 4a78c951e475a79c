/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "render/gv-flag-labels.h"

#include <glib.h>

#define GAP 8

static void
place (GvFlagLabel *label, gboolean prefers_left, double left, double right)
{
  double before = label->mark - GAP - label->width;

  label->start = label->mark + GAP + label->width > right || (prefers_left && before > left)
                     ? before
                     : label->mark + GAP;
}

void
gv_flag_labels_place (GvFlagLabel *first, GvFlagLabel *second, double left, double right)
{
  gboolean has_both = first->width > 0 && second->width > 0;

  place (first, has_both, left, right);
  place (second, FALSE, left, right);
  if (!has_both || first->start + first->width + GAP <= second->start)
    return;

  if (second->start < second->mark)
    first->start = MIN (first->mark, second->start) - GAP - first->width;
  else
    second->start = first->start + first->width + GAP;
}
