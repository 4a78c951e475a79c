/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Short ways from a file or a text to a figure. */

#pragma once

#include "analysis/tree/gv-column.h"

#define assert_value(figure, expected) g_assert_cmpint ((gint64) (figure).value, ==, expected)

/* Takes @text. */
#define assert_text(text, expected)                                                                          \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *taken = (text);                                                                         \
    g_assert_cmpstr (taken, ==, expected);                                                                   \
  }                                                                                                          \
  G_STMT_END

/* @path is below tests/data. */
GvProfile *load_fixture (const char *path);
GvProfile *load_text (const char *text);

/* These take @profile. */
GvTree *open_view (GvProfile *profile, GvTreeKind view);
GvTree *open_my_code (GvProfile *profile, GvTreeKind view);

/* The child with this label, or with this label and place: “helper other.c”. It must exist. */
guint32 find_row (GvTree *tree, guint32 parent, const char *label);

/* A NULL @metric is the default one. */
GvFigure read_figure (const GvTree *tree, guint32 node, GvAspect aspect, const char *metric);
