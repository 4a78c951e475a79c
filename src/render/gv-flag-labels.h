/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where the labels of two marks on one axis go. */

#pragma once

typedef struct
{
  double mark;  /* the point on the axis that it names */
  double width; /* 0 if there is no such mark */
  double start; /* the result */
} GvFlagLabel;

/* Each goes beside its mark and away from the other. Where an edge forbids that, they stand in a row. */
void gv_flag_labels_place (GvFlagLabel *first, GvFlagLabel *second, double left, double right);
