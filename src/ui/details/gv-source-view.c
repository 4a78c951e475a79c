/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/details/gv-source-view.h"

#include "ui/details/gv-source-gutter.h"
#include "ui/details/gv-source-highlighting.h"

#include <glib/gi18n.h>
#include <math.h>

#define FOCUS_ALIGNMENT 0.35
#define MARK_OPACITY 0.2F
#define REMARK_OPACITY 0.65F

struct _GvSourceView
{
  AdwBin parent_instance;

  GtkTextView *view;
  GtkTextBuffer *buffer;
  GvSourceGutter *gutter;
  GtkTextTag *mark_tag;
  GtkTextTag *link_tag;
  GtkTextTag *remark_tag;

  const GvListing *listing;
  char *text;
  guint32 focus_row;
  guint measuring_idle;
  gboolean is_holding;
  guint n_frames_held;
  gboolean may_measure_lines; /* in the coming layout */
  gint64 repaired_frame;
};

static guint row_activated_signal;

G_DEFINE_FINAL_TYPE (GvSourceView, gv_source_view, ADW_TYPE_BIN)

static void
get_cursor (GvSourceView *self, GtkTextIter *iter)
{
  gtk_text_buffer_get_iter_at_mark (self->buffer, iter, gtk_text_buffer_get_insert (self->buffer));
}

static const GvListingRow *
get_cursor_row (GvSourceView *self)
{
  GtkTextIter iter;

  get_cursor (self, &iter);
  if (self->listing == NULL || (gsize) gtk_text_iter_get_line (&iter) >= self->listing->rows.len)
    return NULL;
  return &self->listing->rows.data[gtk_text_iter_get_line (&iter)];
}

/* A screen reader cannot see the gutter, so it is told the figures of the cursor's row. */
static void
describe_cursor_row (GvSourceView *self)
{
  const GvListingRow *row = get_cursor_row (self);
  g_autofree char *description =
      row != NULL ? g_strjoin (" ", row->number, row->tooltip, NULL) : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

static gboolean
activate_row (GvSourceView *self, const GvListingRow *row)
{
  if (row == NULL || row->target == 0)
    return FALSE;
  g_signal_emit (self, row_activated_signal, 0, row);
  return TRUE;
}

static gboolean
key_pressed (GvSourceView *self, guint key)
{
  return (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && activate_row (self, get_cursor_row (self));
}

static void
click_released (GvSourceView *self, int n_presses, double x, double y)
{
  if (n_presses == 1 && !gtk_text_buffer_get_has_selection (self->buffer))
    activate_row (self, gv_source_gutter_get_row_at (self->gutter, y));
}

static void
pointer_moved (GvSourceView *self, double x, double y)
{
  const GvListingRow *row = gv_source_gutter_get_row_at (self->gutter, y);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->view),
                                   row != NULL && row->target != 0 ? "pointer" : "text");
}

/* Over the code itself, a tooltip would be in the way. */
static gboolean
query_tooltip (GvSourceView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const GvListingRow *row =
      by_keyboard ? get_cursor_row (self) : gv_source_gutter_get_row_at (self->gutter, y);

  if (row == NULL || row->tooltip == NULL ||
      (row->kind != GV_LISTING_CALL && x > gtk_widget_get_width (GTK_WIDGET (self->gutter))))
    return FALSE;
  gtk_tooltip_set_text (tooltip, row->tooltip);
  return TRUE;
}

/* A text view starts to scroll to a mark before it has measured the lines above, and so stops short of it.
 * This puts the cursor's row in place on every frame until all are measured. */
static gboolean
hold_cursor (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  GvSourceView *self = GV_SOURCE_VIEW (widget);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  GtkTextIter iter;
  int top;
  int height;

  get_cursor (self, &iter);
  gtk_text_view_get_line_yrange (self->view, &iter, &top, &height);
  gtk_adjustment_set_value (
      adjustment, round (top - (gtk_adjustment_get_page_size (adjustment) - height) * FOCUS_ALIGNMENT));
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)), 0);

  /* This runs before a frame's layout, so only the second one sees the size that the view will have. */
  self->is_holding = self->measuring_idle != 0 || ++self->n_frames_held < 2;
  return self->is_holding;
}

/* The text view measures its lines in an idle of a higher priority, so it is done when this one runs. */
static void
lines_measured (gpointer data)
{
  GV_SOURCE_VIEW (data)->measuring_idle = 0;
}

static void
scroll_to_row (GvSourceView *self, guint32 row)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line (self->buffer, &iter, (int) row);
  gtk_text_buffer_place_cursor (self->buffer, &iter);
  gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (self->buffer), 0, TRUE, 0,
                                FOCUS_ALIGNMENT);

  if (self->measuring_idle == 0)
    self->measuring_idle = g_idle_add_once (lines_measured, self);
  if (!self->is_holding)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), hold_cursor, NULL, NULL);
  self->is_holding = TRUE;
  self->n_frames_held = 0;
}

/* A text view asks for a new size from within its layout when it meets lines that it has not measured.
 * GTK 4.8 can lose that request on its way up, and then draws nothing from there down. A second pass clears
 * it. */
static void
repair_layout (GvSourceView *self, GdkFrameClock *clock)
{
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);
  gboolean is_needed = self->may_measure_lines && frame != self->repaired_frame;

  self->may_measure_lines = FALSE;
  if (!is_needed || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->repaired_frame = frame;
  for (GtkWidget *widget = GTK_WIDGET (self->view); widget != NULL; widget = gtk_widget_get_parent (widget))
    gtk_widget_queue_allocate (widget);
}

static void
expect_measuring (GvSourceView *self)
{
  self->may_measure_lines = TRUE;
}

/* Dragging a selection scrolls to it. Left to itself, the view would do that as it draws, and the scrollbars
 * would then be drawn without a layout. */
static void
scroll_in_layout (GvSourceView *self)
{
  gtk_widget_queue_allocate (GTK_WIDGET (self->view));
  expect_measuring (self);
}

static void
gv_source_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (gv_source_view_parent_class)->map (widget);
  expect_measuring (GV_SOURCE_VIEW (widget));
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout", G_CALLBACK (repair_layout), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
gv_source_view_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), repair_layout, widget);
  GTK_WIDGET_CLASS (gv_source_view_parent_class)->unmap (widget);
}

static void
follow_adjustment (GvSourceView *self, GtkAdjustment *adjustment)
{
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (expect_measuring), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (expect_measuring), self,
                           G_CONNECT_SWAPPED);
}

static void
tag_row (GvSourceView *self, gsize row, GtkTextTag *tag)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_iter_at_line (self->buffer, &start, (int) row);
  gtk_text_buffer_get_iter_at_line (self->buffer, &end, (int) row + 1);
  gtk_text_buffer_apply_tag (self->buffer, tag, &start, &end);
}

static void
tag_rows (GvSourceView *self)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_tag (self->buffer, self->mark_tag, &start, &end);
  gtk_text_buffer_remove_tag (self->buffer, self->link_tag, &start, &end);
  gtk_text_buffer_remove_tag (self->buffer, self->remark_tag, &start, &end);

  for (gsize i = 0; i < self->listing->rows.len; i++)
    {
      const GvListingRow *row = &self->listing->rows.data[i];

      if (row->kind != GV_LISTING_CODE)
        tag_row (self, i,
                 row->target != 0 && row->kind != GV_LISTING_JUMP ? self->link_tag : self->remark_tag);
    }
  if (self->listing->marked_row != GV_NONE)
    tag_row (self, self->listing->marked_row, self->mark_tag);
}

void
gv_source_view_set_listing (GvSourceView *self, const GvListing *listing, const char *path)
{
  g_autofree char *text = listing != NULL ? gv_listing_dup_text (listing) : NULL;
  gboolean is_same_text = g_strcmp0 (text, self->text) == 0;

  self->listing = listing;
  gv_source_gutter_set_listing (self->gutter, listing);
  g_free (self->text);
  self->text = g_steal_pointer (&text);
  if (listing == NULL)
    return;

  if (!is_same_text)
    gtk_text_buffer_set_text (self->buffer, self->text, -1);
  if (path != NULL)
    gv_source_highlighting_apply (self->view, path);
  tag_rows (self);
  expect_measuring (self);

  /* Another metric or snapshot leaves the reader where they were. */
  if (!is_same_text || listing->focus_row != self->focus_row || listing->focus_row != listing->marked_row)
    scroll_to_row (self, listing->focus_row);
  self->focus_row = listing->focus_row;
  describe_cursor_row (self);
}

static void
gv_source_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GvSourceView *self = GV_SOURCE_VIEW (widget);
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  GdkRGBA remark;
  GdkRGBA link;
  GdkRGBA mark;

  GTK_WIDGET_CLASS (gv_source_view_parent_class)->css_changed (widget, change);

  gtk_style_context_lookup_color (style, "view_fg_color", &remark);
  gtk_style_context_lookup_color (style, "accent_color", &link);
  remark.alpha *= REMARK_OPACITY;
  mark = (GdkRGBA){ link.red, link.green, link.blue, MARK_OPACITY };

  g_object_set (self->remark_tag, "foreground-rgba", &remark, NULL);
  g_object_set (self->link_tag, "foreground-rgba", &link, NULL);
  g_object_set (self->mark_tag, "paragraph-background-rgba", &mark, NULL);
}

static gboolean
gv_source_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (GV_SOURCE_VIEW (widget)->view));
}

/* A tag for rows that are not code, which undoes their syntax highlighting. */
static GtkTextTag *
create_plain_tag (GvSourceView *self)
{
  return gtk_text_buffer_create_tag (self->buffer, NULL, "weight", PANGO_WEIGHT_NORMAL, "style",
                                     PANGO_STYLE_NORMAL, "underline", PANGO_UNDERLINE_NONE, NULL);
}

static void
add_controller (GvSourceView *self, GtkEventController *controller, const char *signal, GCallback callback)
{
  g_signal_connect_object (controller, signal, callback, self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self->view), controller);
}

GvSourceView *
gv_source_view_new (gboolean highlights)
{
  GvSourceView *self = g_object_new (GV_TYPE_SOURCE_VIEW, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *scroller;

  self->view = highlights ? gv_source_highlighting_new_view () : GTK_TEXT_VIEW (gtk_text_view_new ());
  g_object_set (self->view, "editable", FALSE, "monospace", TRUE, "accepts-tab", FALSE, "left-margin", 4,
                "pixels-above-lines", 1, "pixels-below-lines", 1, "has-tooltip", TRUE, NULL);
  gtk_widget_set_direction (GTK_WIDGET (self->view), GTK_TEXT_DIR_LTR);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Code"), -1);
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE, NULL);
  self->gutter = gv_source_gutter_attach (self->view);
  gtk_box_append (box, gv_source_gutter_get_heads (self->gutter));
  gtk_box_append (box, scroller);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
  follow_adjustment (self, gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)));
  follow_adjustment (self, gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)));

  self->buffer = gtk_text_view_get_buffer (self->view);
  gtk_text_buffer_set_enable_undo (self->buffer, FALSE);
  self->mark_tag = gtk_text_buffer_create_tag (self->buffer, NULL, NULL);
  self->link_tag = create_plain_tag (self);
  self->remark_tag = create_plain_tag (self);

  g_signal_connect_object (self->buffer, "notify::cursor-position", G_CALLBACK (describe_cursor_row), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->buffer, "mark-set", G_CALLBACK (scroll_in_layout), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->view, "query-tooltip", G_CALLBACK (query_tooltip), self, G_CONNECT_SWAPPED);
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (key_pressed));
  add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (pointer_moved));
  add_controller (self, GTK_EVENT_CONTROLLER (gtk_gesture_click_new ()), "released",
                  G_CALLBACK (click_released));
  return self;
}

static void
gv_source_view_finalize (GObject *object)
{
  GvSourceView *self = GV_SOURCE_VIEW (object);

  g_clear_handle_id (&self->measuring_idle, g_source_remove);
  g_free (self->text);
  G_OBJECT_CLASS (gv_source_view_parent_class)->finalize (object);
}

static void
gv_source_view_class_init (GvSourceViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_source_view_finalize;
  GTK_WIDGET_CLASS (klass)->map = gv_source_view_map;
  GTK_WIDGET_CLASS (klass)->unmap = gv_source_view_unmap;
  GTK_WIDGET_CLASS (klass)->css_changed = gv_source_view_css_changed;
  GTK_WIDGET_CLASS (klass)->grab_focus = gv_source_view_grab_focus;

  row_activated_signal = g_signal_new ("row-activated", GV_TYPE_SOURCE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                       NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
gv_source_view_init (GvSourceView *self)
{
}
