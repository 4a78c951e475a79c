/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An access map as a grid: one cell for each byte, in rows that line up with words and cache lines. */

#pragma once

#include "analysis/tree/gv-access-map.h"
#include "render/gv-canvas.h"

#define GV_BYTE_MAP_COLUMNS 32

double gv_byte_map_get_height (const GvAccessMap *map);

/* Draws the rows within the canvas's clip. @marked is an offset, or GV_NONE. */
void gv_byte_map_draw (const GvAccessMap *map, const GvCanvas *canvas, double width, guint32 marked);

/* The offset at a point, or GV_NONE. */
guint32 gv_byte_map_pick (const GvAccessMap *map, double width, double x, double y);

/* “Byte 8: 16,000 accesses” */
char *gv_byte_map_describe (const GvAccessMap *map, guint32 offset);
