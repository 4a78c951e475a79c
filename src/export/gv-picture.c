/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "export/gv-picture.h"

#include "render/gv-flame.h"
#include "render/gv-heap-chart.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#define WIDTH 1200
#define HEAP_HEIGHT 480
#define FLAME_MARGIN 12
#define CAPTION_HEIGHT 24

/* Twice the size is sharp on any screen, as long as the image stays within what viewers can open. */
#define PNG_SCALE 2.0
#define MAX_PNG_SIDE 32000.0
#define MAX_PNG_PIXELS 5e7

GvPictureFormat
gv_picture_format_for_path (const char *path)
{
  static const char *const endings[] = {
    [GV_PICTURE_SVG] = ".svg", [GV_PICTURE_PNG] = ".png", [GV_PICTURE_PDF] = ".pdf"
  };
  const char *ending = strrchr (path, '.');

  for (GvPictureFormat format = GV_PICTURE_SVG; ending != NULL && format <= GV_PICTURE_PDF; format++)
    if (g_ascii_strcasecmp (ending, endings[format]) == 0)
      return format;
  return GV_PICTURE_NONE;
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (GvPictureFormat format, double width, double height, GByteArray *bytes)
{
  double scale =
      MIN (MIN (PNG_SCALE, MAX_PNG_SIDE / MAX (width, height)), sqrt (MAX_PNG_PIXELS / (width * height)));
  cairo_surface_t *surface;

  if (format == GV_PICTURE_PDF)
    return cairo_pdf_surface_create_for_stream (append_bytes, bytes, width, height);

  if (format == GV_PICTURE_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (append_bytes, bytes, width, height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
    }
  else
    {
      surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) ceil (width * scale),
                                            (int) ceil (height * scale));
      cairo_surface_set_device_scale (surface, scale, scale);
    }
  return surface;
}

GBytes *
gv_picture_render (GvPictureFormat format, double width, double height, GvPaintFunc paint,
                   gconstpointer subject, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface = create_surface (format, ceil (width), ceil (height), bytes);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;
  GvCanvas canvas;

  gv_canvas_init_for_paper (&canvas, cr);
  gv_canvas_set_color (&canvas, canvas.background, 1);
  cairo_paint (cr);
  paint (&canvas, subject);
  gv_canvas_clear (&canvas);

  status = cairo_status (cr);
  cairo_destroy (cr);
  if (status == CAIRO_STATUS_SUCCESS && format == GV_PICTURE_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);

  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
  gv_fail (error, GV_ERROR_UNAVAILABLE,
           _("The picture could not be drawn: %s"), cairo_status_to_string (status));
  return NULL;
}

static void
paint_heap (const GvCanvas *canvas, gconstpointer chart)
{
  gv_heap_chart_draw (chart, canvas);
}

GBytes *
gv_picture_of_heap (GvPictureFormat format, GvScope *scope, const GvProfile *before, double from, double to,
                    GError **error)
{
  GvHeapChart chart;

  gv_heap_chart_init (&chart, scope, WIDTH, HEAP_HEIGHT);
  chart.before = before;
  chart.from = from;
  chart.to = to;
  chart.names_sites = TRUE;
  return gv_picture_render (format, WIDTH, HEAP_HEIGHT, paint_heap, &chart, error);
}

static void
paint_flame (const GvCanvas *canvas, gconstpointer flame)
{
  g_autofree char *caption = gv_flame_dup_caption (flame);

  gv_canvas_set_color (canvas, canvas->foreground, 1);
  gv_canvas_draw_text (canvas, caption, FLAME_MARGIN, FLAME_MARGIN + CAPTION_HEIGHT / 3.0, 0,
                       WIDTH - 2 * FLAME_MARGIN);
  cairo_translate (canvas->cr, FLAME_MARGIN, FLAME_MARGIN + CAPTION_HEIGHT);
  gv_flame_draw (flame, canvas, GV_NONE, GV_NONE);
}

GBytes *
gv_picture_of_flame (GvPictureFormat format, GvTree *tree, const GvMetric *metric, guint32 zoom,
                     GError **error)
{
  g_autoptr (GvFlame) flame = gv_flame_new (tree, metric, zoom, WIDTH - 2 * FLAME_MARGIN);

  return gv_picture_render (format, WIDTH, flame->height + 2 * FLAME_MARGIN + CAPTION_HEIGHT, paint_flame,
                            flame, error);
}
