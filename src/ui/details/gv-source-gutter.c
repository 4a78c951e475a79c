/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/details/gv-source-gutter.h"

#include "render/gv-canvas.h"

#include <glib/gi18n.h>
#include <math.h>

#define PADDING 5
#define NUMBER_OPACITY 0.55F
#define LEAST_TINT 0.04
#define MOST_TINT 0.55

struct _GvSourceGutter
{
  GtkWidget parent_instance;

  GtkTextView *view;
  const GvListing *listing;

  /* These belong to the view's parent. */
  GtkBox *head_row;
  GtkWidget *heads[GV_N_MARGINS];
  GtkWidget *metric_head;
  int widths[GV_N_MARGINS]; /* 0 for a column that is left out */
};

G_DEFINE_FINAL_TYPE (GvSourceGutter, gv_source_gutter, GTK_TYPE_WIDGET)

/* The width for a text field of all rows, and for @widest at least. The font is monospaced, so only the
 * longest text is measured. */
static int
measure_column (GvSourceGutter *self, gsize field_offset, const char *widest)
{
  g_autoptr (PangoLayout) layout = NULL;
  int width;

  for (gsize i = 0; self->listing != NULL && i < self->listing->rows.len; i++)
    {
      const char *text = G_STRUCT_MEMBER (const char *, &self->listing->rows.data[i], field_offset);

      if (g_utf8_strlen (text, -1) > g_utf8_strlen (widest, -1))
        widest = text;
    }

  layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), widest);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width + 2 * PADDING;
}

static void
gv_source_gutter_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                          int *natural, int *minimum_baseline, int *natural_baseline)
{
  GvSourceGutter *self = GV_SOURCE_GUTTER (widget);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = *natural = self->widths[GV_MARGIN_SELF] + self->widths[GV_MARGIN_TOTAL] +
                          measure_column (self, G_STRUCT_OFFSET (GvListingRow, number), "00");
}

static void
draw_text (GtkSnapshot *snapshot, PangoLayout *layout, const char *text, int right, int top,
           const GdkRGBA *color)
{
  int width;

  if (*text == '\0')
    return;
  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (right - PADDING - width, top));
  gtk_snapshot_append_layout (snapshot, layout, color);
  gtk_snapshot_restore (snapshot);
}

static GdkRGBA
get_tint (double heat)
{
  GvColor hot = gv_color_for_change (TRUE);

  return (GdkRGBA){ hot.red, hot.green, hot.blue, LEAST_TINT + (MOST_TINT - LEAST_TINT) * sqrt (heat) };
}

static void
gv_source_gutter_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GvSourceGutter *self = GV_SOURCE_GUTTER (widget);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  int inset = gtk_text_view_get_pixels_above_lines (self->view);
  GdkRectangle visible;
  GtkTextIter iter;
  GdkRGBA color;
  GdkRGBA dim;

  if (self->listing == NULL)
    return;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  dim = (GdkRGBA){ color.red, color.green, color.blue, color.alpha * NUMBER_OPACITY };
  gtk_text_view_get_visible_rect (self->view, &visible);
  gtk_text_view_get_line_at_y (self->view, &iter, visible.y, NULL);

  for (guint index = gtk_text_iter_get_line (&iter); index < self->listing->rows.len; index++)
    {
      const GvListingRow *row = &self->listing->rows.data[index];
      int left = 0;
      int top;
      int height;

      gtk_text_view_get_line_yrange (self->view, &iter, &top, &height);
      top -= visible.y;
      if (top > visible.height || height == 0)
        break;

      for (GvMargin margin = 0; margin < GV_N_MARGINS && self->widths[margin] > 0; margin++)
        {
          GdkRGBA tint = get_tint (row->heats[margin]);

          if (row->heats[margin] > 0)
            gtk_snapshot_append_color (snapshot, &tint,
                                       &GRAPHENE_RECT_INIT (left, top, self->widths[margin], height));
          left += self->widths[margin];
          draw_text (snapshot, layout, row->costs[margin], left, top + inset, &color);
        }
      draw_text (snapshot, layout, row->number, gtk_widget_get_width (widget), top + inset,
                 index == self->listing->marked_row ? &color : &dim);
      gtk_text_iter_forward_line (&iter);
    }
}

const GvListingRow *
gv_source_gutter_get_row_at (GvSourceGutter *self, double y)
{
  GtkTextIter iter;
  int buffer_y;
  int top;
  int height;

  gtk_text_view_window_to_buffer_coords (self->view, GTK_TEXT_WINDOW_WIDGET, 0, (int) y, NULL, &buffer_y);
  gtk_text_view_get_line_at_y (self->view, &iter, buffer_y, NULL);
  gtk_text_view_get_line_yrange (self->view, &iter, &top, &height);
  if (self->listing == NULL || buffer_y >= top + height ||
      (gsize) gtk_text_iter_get_line (&iter) >= self->listing->rows.len)
    return NULL;
  return &self->listing->rows.data[gtk_text_iter_get_line (&iter)];
}

void
gv_source_gutter_set_listing (GvSourceGutter *self, const GvListing *listing)
{
  self->listing = listing;
  for (GvMargin margin = 0; listing != NULL && margin < GV_N_MARGINS; margin++)
    {
      gboolean is_shown = margin == GV_MARGIN_SELF || listing->has_totals;
      int head_width;

      gtk_widget_set_visible (self->heads[margin], is_shown);
      gtk_widget_set_size_request (self->heads[margin], -1, -1);
      gtk_widget_measure (self->heads[margin], GTK_ORIENTATION_HORIZONTAL, -1, &head_width, NULL, NULL, NULL);
      self->widths[margin] =
          is_shown ? MAX (head_width, measure_column (self, offsetof (GvListingRow, costs[margin]), "00.0%"))
                   : 0;
      gtk_widget_set_size_request (self->heads[margin], self->widths[margin], -1);
    }
  if (listing != NULL)
    gtk_label_set_text (GTK_LABEL (self->metric_head), listing->metric_title);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static GtkWidget *
add_head (GvSourceGutter *self, const char *title, const char *explanation)
{
  GtkWidget *head =
      g_object_new (GTK_TYPE_LABEL, "label", title, "tooltip-text", explanation, "xalign", 1.0, NULL);

  gtk_box_append (self->head_row, head);
  return head;
}

static void
make_heads (GvSourceGutter *self)
{
  self->head_row = g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "heads", NULL }, NULL);
  gtk_widget_set_direction (GTK_WIDGET (self->head_row), GTK_TEXT_DIR_LTR);
  self->heads[GV_MARGIN_SELF] = add_head (self, _("Self"), _("In the line itself"));
  self->heads[GV_MARGIN_TOTAL] = add_head (self, _("Total"), _("In the line and all that it calls"));
  self->metric_head = add_head (self, "", NULL);
  g_object_set (self->metric_head, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0, NULL);
}

GtkWidget *
gv_source_gutter_get_heads (GvSourceGutter *self)
{
  return GTK_WIDGET (self->head_row);
}

GvSourceGutter *
gv_source_gutter_attach (GtkTextView *view)
{
  GvSourceGutter *self = g_object_new (GV_TYPE_SOURCE_GUTTER, NULL);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));

  self->view = view;
  make_heads (self);
  gtk_text_view_set_gutter (view, GTK_TEXT_WINDOW_LEFT, GTK_WIDGET (self));
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  return self;
}

static void
gv_source_gutter_class_init (GvSourceGutterClass *klass)
{
  GTK_WIDGET_CLASS (klass)->measure = gv_source_gutter_measure;
  GTK_WIDGET_CLASS (klass)->snapshot = gv_source_gutter_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "sourcegutter");
}

static void
gv_source_gutter_init (GvSourceGutter *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "default");
}
