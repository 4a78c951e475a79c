/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One cell of a table or list. A table keeps some 1,500, so this draws itself rather than holding labels. */

#pragma once

#include "analysis/gv-scope.h"

#include <gtk/gtk.h>

/* Between the place and the note of a detail. */
#define GV_CELL_NOTE_SEPARATOR " · "

typedef enum
{
  GV_EXPANDER_NONE,
  GV_EXPANDER_LEAF,
  GV_EXPANDER_CLOSED,
  GV_EXPANDER_OPEN,
} GvExpander;

/* Whatever is left zeroed is not shown. */
typedef struct
{
  const char *name;
  const char *detail; /* dimmed, after the name */
  const char *figure; /* at the end */
  double share;       /* a bar under the figure, from 0 to 1 */
  int sign;           /* colours the figure as a change */
  gboolean is_dim;
  guint indent;
  GvExpander expander;
  int swatch; /* a series colour plus one, or -1 for its empty place */

  GvScope *trend_scope;
  guint64 trend_site;
  guint32 trend_snapshot;
} GvCellContent;

#define GV_TYPE_CELL (gv_cell_get_type ())
G_DECLARE_FINAL_TYPE (GvCell, gv_cell, GV, CELL, GtkWidget)

void gv_cell_set_content (GvCell *self, const GvCellContent *content);
gboolean gv_cell_hits_expander (GvCell *self, double x);
