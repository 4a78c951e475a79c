/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The sizes and the look of a diagram's boxes and arrows. */

#pragma once

#include "render/gv-graph-diagram.h"

/* Room for a cluster's name, above its boxes. */
#define GV_CLUSTER_TITLE_HEIGHT 18

typedef struct
{
  guint32 selected; /* nodes, or GV_NONE */
  guint32 hovered;
  const guint8 *matches; /* one flag for each node, or NULL without a search */
} GvDiagramMarks;

/* Sizes the boxes and labels for their texts. @family is that of the font, or NULL for the one on paper. */
void gv_diagram_measure (GvDiagram *self, const char *family);

/* Draws what the clip lets through, with less detail the more it is scaled down. @marks may be NULL. */
void gv_diagram_draw (const GvDiagram *self, const GvCanvas *canvas, const GvDiagramMarks *marks);
