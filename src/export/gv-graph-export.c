/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "export/gv-graph-export.h"

#include "export/gv-dot.h"
#include "render/gv-graph-drawing.h"
#include "render/gv-graph-layout.h"

#define MARGIN 16
#define MIN_CAPTION_WIDTH 360

typedef struct
{
  const GvDiagram *diagram;
  const char *caption;
  double width; /* within the margins */
} Sheet;

/* Returns its height. */
static int
set_caption (const GvCanvas *canvas, const Sheet *sheet)
{
  int height;

  pango_layout_set_width (canvas->layout, pango_units_from_double (MIN (sheet->width, 1e6)));
  pango_layout_set_wrap (canvas->layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_text (canvas->layout, sheet->caption, -1);
  pango_layout_get_pixel_size (canvas->layout, NULL, &height);
  return height;
}

static double
measure_caption (const Sheet *sheet)
{
  cairo_surface_t *surface = cairo_recording_surface_create (CAIRO_CONTENT_COLOR, NULL);
  cairo_t *cr = cairo_create (surface);
  g_auto (GvCanvas) canvas = { 0 };

  gv_canvas_init_for_paper (&canvas, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return *sheet->caption != '\0' ? MARGIN + set_caption (&canvas, sheet) : 0;
}

static void
paint_sheet (const GvCanvas *canvas, gconstpointer subject)
{
  const Sheet *sheet = subject;

  set_caption (canvas, sheet);
  gv_canvas_set_color (canvas, gv_canvas_get_shade (canvas, 0.75), 1);
  cairo_move_to (canvas->cr, MARGIN, sheet->diagram->height + 2 * MARGIN);
  pango_cairo_show_layout (canvas->cr, canvas->layout);
  cairo_new_path (canvas->cr);

  cairo_translate (canvas->cr, MARGIN + (sheet->width - sheet->diagram->width) / 2, MARGIN);
  gv_diagram_draw (sheet->diagram, canvas, NULL);
}

static GBytes *
draw_picture (const GvDiagram *diagram, GvPictureFormat format, GError **error)
{
  g_autofree char *caption = gv_diagram_dup_caption (diagram);
  Sheet sheet = { diagram, caption, MAX (diagram->width, *caption != '\0' ? MIN_CAPTION_WIDTH : 0) };

  return gv_picture_render (format, sheet.width + 2 * MARGIN,
                            diagram->height + measure_caption (&sheet) + 2 * MARGIN, paint_sheet, &sheet,
                            error);
}

GBytes *
gv_graph_export (GvScope *scope, const GvGraphOptions *options, GvPictureFormat format, GError **error)
{
  g_autoptr (GvDiagram) diagram = gv_diagram_new (scope, options);

  if (format == GV_PICTURE_NONE)
    return gv_dot_write (diagram);
  if (!gv_diagram_lay_out (diagram, NULL, GV_LAYOUT_SECONDS, NULL, error))
    return NULL;
  return draw_picture (diagram, format, error);
}
