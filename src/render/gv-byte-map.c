/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "render/gv-byte-map.h"

#include <glib/gi18n.h>
#include <math.h>

#define LABEL_WIDTH 40
#define ROW_HEIGHT 16
#define WORD_BYTES 8
#define WORD_GAP 4
#define CACHE_LINE_BYTES 64
#define CACHE_LINE_GAP 7
#define MAX_CELL_WIDTH 16

static double
get_cell_width (double width)
{
  return floor (CLAMP ((width - LABEL_WIDTH - 3 * WORD_GAP) / GV_BYTE_MAP_COLUMNS, 3, MAX_CELL_WIDTH));
}

static double
get_x (guint32 offset, double cell_width)
{
  guint32 column = offset % GV_BYTE_MAP_COLUMNS;
  guint32 word = column / WORD_BYTES;

  return LABEL_WIDTH + column * cell_width + word * WORD_GAP;
}

static double
get_y (guint32 offset)
{
  guint32 row = offset / GV_BYTE_MAP_COLUMNS;
  guint32 cache_line = offset / CACHE_LINE_BYTES;

  return 1 + row * ROW_HEIGHT + cache_line * CACHE_LINE_GAP;
}

double
gv_byte_map_get_height (const GvAccessMap *map)
{
  return get_y (map->size - 1) + ROW_HEIGHT + 1;
}

guint32
gv_byte_map_pick (const GvAccessMap *map, double width, double x, double y)
{
  double cell_width = get_cell_width (width);

  for (guint32 offset = 0; offset < map->size; offset++)
    if (y >= get_y (offset) && y < get_y (offset) + ROW_HEIGHT && x >= get_x (offset, cell_width) &&
        x < get_x (offset, cell_width) + cell_width)
      return offset;
  return GV_NONE;
}

char *
gv_byte_map_describe (const GvAccessMap *map, guint32 offset)
{
  guint64 count = map->counts[offset];
  g_autofree char *text = gv_figure_format_exact (
      (GvFigure){ count, .flags = map->has_wrapped ? GV_FIGURE_LOWER_BOUND : 0 }, (GvUnit){ GV_UNIT_COUNT });

  if (count == GV_ACCESS_UNCOUNTABLE)
    return g_strdup_printf (_("Byte %u: ∞, more accesses than %s can count"), offset, map->producer);
  return g_strdup_printf (
      ngettext ("Byte %u: %s access", "Byte %u: %s accesses", gv_count_for_plural ((double) count)), offset,
      text);
}

static void
draw_row_head (const GvCanvas *canvas, guint32 offset, double cell_width)
{
  g_autofree char *label = g_strdup_printf ("%u", offset);

  gv_canvas_set_color (canvas, gv_canvas_get_shade (canvas, 0.6), 1);
  gv_canvas_draw_text (canvas, label, LABEL_WIDTH - 6, get_y (offset) + ROW_HEIGHT / 2.0 - 1, 1, 0);
  if (offset > 0 && offset % CACHE_LINE_BYTES == 0)
    {
      cairo_rectangle (canvas->cr, LABEL_WIDTH, get_y (offset) - 5,
                       get_x (GV_BYTE_MAP_COLUMNS - 1, cell_width) + cell_width - 1 - LABEL_WIDTH, 1);
      cairo_fill (canvas->cr);
    }
}

static void
draw_cell (const GvCanvas *canvas, guint64 count, double highest, double x, double y, double width)
{
  cairo_t *cr = canvas->cr;

  if (count == 0)
    {
      gv_canvas_set_color (canvas, gv_canvas_get_shade (canvas, 0.2), 1);
      cairo_rectangle (cr, x + 0.5, y + 0.5, width - 1, ROW_HEIGHT - 3);
      cairo_stroke (cr);
      return;
    }

  if (count == GV_ACCESS_UNCOUNTABLE)
    gv_canvas_set_color (canvas, gv_color_for_change (TRUE), 1);
  else
    gv_canvas_set_color (canvas,
                         gv_color_mix (canvas->background, gv_color_for_series (canvas->is_dark ? 4 : 0),
                                       0.3 + 0.7 * sqrt ((double) count / highest)),
                         1);
  cairo_rectangle (cr, x, y, width, ROW_HEIGHT - 2);
  cairo_fill (cr);

  /* A stroke as well as a colour tells a saturated count. */
  if (count == GV_ACCESS_UNCOUNTABLE)
    {
      gv_canvas_set_color (canvas, (GvColor){ 1, 1, 1 }, 1);
      cairo_move_to (cr, x, y + ROW_HEIGHT - 2);
      cairo_line_to (cr, x + width, y);
      cairo_stroke (cr);
    }
}

void
gv_byte_map_draw (const GvAccessMap *map, const GvCanvas *canvas, double width, guint32 marked)
{
  double cell_width = get_cell_width (width);
  double highest = 1;
  double left, top, right, bottom;

  for (guint32 offset = 0; offset < map->size; offset++)
    if (map->counts[offset] != GV_ACCESS_UNCOUNTABLE)
      highest = MAX (highest, (double) map->counts[offset]);

  cairo_clip_extents (canvas->cr, &left, &top, &right, &bottom);
  cairo_set_line_width (canvas->cr, 1);
  for (guint32 offset = 0; offset < map->size; offset++)
    {
      if (get_y (offset) + ROW_HEIGHT < top || get_y (offset) - CACHE_LINE_GAP > bottom)
        continue;
      if (offset % GV_BYTE_MAP_COLUMNS == 0)
        draw_row_head (canvas, offset, cell_width);
      draw_cell (canvas, map->counts[offset], highest, get_x (offset, cell_width), get_y (offset),
                 cell_width - 1);
    }

  if (marked != GV_NONE)
    {
      gv_canvas_set_color (canvas, canvas->foreground, 1);
      cairo_set_line_width (canvas->cr, 2);
      cairo_rectangle (canvas->cr, get_x (marked, cell_width), get_y (marked), cell_width - 1,
                       ROW_HEIGHT - 2);
      cairo_stroke (canvas->cr);
    }
}
