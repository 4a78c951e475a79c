/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/charts/gv-graph-view.h"

#include "render/gv-graph-camera.h"
#include "render/gv-graph-drawing.h"

#include <glib/gi18n.h>
#include <math.h>

#define ZOOM_STEP 1.25
#define PAN_STEP 80
#define DRAG_THRESHOLD 4
#define TOUCHPAD_PIXELS_PER_STEP 30

/* Until the user moves the camera, it follows the size of the window. */
typedef enum
{
  FRAMING_PRESENTED,
  FRAMING_FITTED,
  FRAMING_FREE,
} Framing;

struct _GvGraphView
{
  GvChart parent_instance;

  GvDiagram *diagram;
  GvGraphCamera camera;
  Framing framing;
  gboolean needs_framing;
  guint32 selected;
  guint32 hovered;
  guint8 *matches;

  GvGraphPoint pointer;
  GvGraphPoint dragged; /* so far */
  gboolean is_panning;
  double pinched;
};

G_DEFINE_FINAL_TYPE (GvGraphView, gv_graph_view, GV_TYPE_CHART)

static guint picked_signal;

/* Frames the diagram only now that the camera is needed, when the size and the selection are both known. */
static GvGraphCamera *
get_camera (GvGraphView *self)
{
  if (self->needs_framing && self->framing == FRAMING_FITTED)
    gv_graph_camera_fit (&self->camera);
  else if (self->needs_framing && self->framing == FRAMING_PRESENTED)
    gv_graph_camera_present (&self->camera, self->selected != GV_NONE
                                                ? self->diagram->nodes.data[self->selected].box
                                                : (GvGraphBox){ self->camera.diagram_width / 2 });
  self->needs_framing = FALSE;
  return &self->camera;
}

static GvGraphCamera *
move_camera (GvGraphView *self)
{
  GvGraphCamera *camera = get_camera (self);

  self->framing = FRAMING_FREE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return camera;
}

static void
reframe (GvGraphView *self, Framing framing)
{
  self->framing = framing;
  self->needs_framing = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static guint32
find_node (GvGraphView *self, GvGraphPoint point)
{
  return self->diagram != NULL
             ? gv_diagram_find_at (self->diagram, gv_graph_camera_locate (get_camera (self), point))
             : GV_NONE;
}

static guint32
get_function (GvGraphView *self, guint32 node)
{
  return self->diagram->scope->groups.members.data[self->diagram->nodes.data[node].vertex];
}

static void
pick (GvGraphView *self, guint32 node)
{
  if (node != GV_NONE)
    g_signal_emit (self, picked_signal, 0, get_function (self, node));
}

static void
hover (GvGraphView *self, guint32 node)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->is_panning  ? "grabbing"
                                                      : node != GV_NONE ? "pointer"
                                                                        : NULL);
  if (node != self->hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = node;
}

static void
on_motion (GvGraphView *self, double x, double y)
{
  self->pointer = (GvGraphPoint){ x, y };
  hover (self, self->is_panning ? GV_NONE : find_node (self, self->pointer));
}

static void
on_leave (GvGraphView *self)
{
  hover (self, GV_NONE);
}

static void
on_drag_begin (GvGraphView *self)
{
  self->dragged = (GvGraphPoint){ 0 };
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (GvGraphView *self, double x, double y)
{
  self->is_panning |= hypot (x, y) > DRAG_THRESHOLD;
  if (!self->is_panning)
    return;
  gv_graph_camera_pan (move_camera (self), self->dragged.x - x, self->dragged.y - y);
  self->dragged = (GvGraphPoint){ x, y };
}

static void
on_drag_end (GvGraphView *self, double x, double y, GtkGestureDrag *gesture)
{
  gboolean is_click = !self->is_panning;
  GvGraphPoint start;

  self->is_panning = FALSE;
  hover (self, self->hovered);
  if (is_click && gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y))
    pick (self, find_node (self, start));
}

/* A wheel zooms; two fingers pan, as they do elsewhere, and zoom by pinching or with Ctrl. */
static gboolean
on_scroll (GvGraphView *self, double x, double y, GtkEventControllerScroll *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  if (!is_wheel && !(state & GDK_CONTROL_MASK))
    gv_graph_camera_pan (move_camera (self), x, y);
  else if (is_wheel && (x != 0 || (state & GDK_SHIFT_MASK)))
    gv_graph_camera_pan (move_camera (self), (x + y) * PAN_STEP, 0);
  else
    gv_graph_camera_zoom (move_camera (self), pow (ZOOM_STEP, is_wheel ? -y : -y / TOUCHPAD_PIXELS_PER_STEP),
                          self->pointer);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (GvGraphView *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  self->pinched = 1;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (GvGraphView *self, double scale, GtkGesture *gesture)
{
  GvGraphPoint pivot = self->pointer;

  if (scale <= 0)
    return;
  gtk_gesture_get_bounding_box_center (gesture, &pivot.x, &pivot.y);
  gv_graph_camera_zoom (move_camera (self), scale / self->pinched, pivot);
  self->pinched = scale;
}

static gboolean
step (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  GvGraphView *self = GV_GRAPH_VIEW (widget);
  gboolean pans;
  int across, down;

  g_variant_get (arguments, "(iib)", &across, &down, &pans);
  if (pans)
    gv_graph_camera_pan (move_camera (self), across * PAN_STEP, down * PAN_STEP);
  else if (self->selected != GV_NONE)
    pick (self, gv_diagram_find_neighbor (self->diagram, self->selected, across, down));
  else if (self->diagram != NULL && self->diagram->nodes.len > 0)
    pick (self, 0);
  return TRUE;
}

static gboolean
gv_graph_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GvGraphView *self = GV_GRAPH_VIEW (widget);
  guint32 node = by_keyboard ? self->selected : find_node (self, (GvGraphPoint){ x, y });
  g_autofree char *text = NULL;

  if (node == GV_NONE || self->is_panning)
    return FALSE;
  text = gv_diagram_describe_node (self->diagram, node);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
gv_graph_view_draw (GvChart *chart, const GvCanvas *canvas, int width, int height)
{
  GvGraphView *self = GV_GRAPH_VIEW (chart);
  const GvGraphCamera *camera = get_camera (self);

  if (self->diagram == NULL)
    return;
  cairo_translate (canvas->cr, width / 2.0, height / 2.0);
  cairo_scale (canvas->cr, camera->scale, camera->scale);
  cairo_translate (canvas->cr, -camera->center.x, -camera->center.y);
  gv_diagram_draw (self->diagram, canvas, &(GvDiagramMarks){ self->selected, self->hovered, self->matches });
}

static void
gv_graph_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GvGraphView *self = GV_GRAPH_VIEW (widget);

  self->needs_framing |= width != self->camera.width || height != self->camera.height;
  self->camera.width = width;
  self->camera.height = height;
}

static void
gv_graph_view_finalize (GObject *object)
{
  GvGraphView *self = GV_GRAPH_VIEW (object);

  g_clear_pointer (&self->diagram, gv_diagram_free);
  g_free (self->matches);

  G_OBJECT_CLASS (gv_graph_view_parent_class)->finalize (object);
}

static void
gv_graph_view_class_init (GvGraphViewClass *klass)
{
  static const struct
  {
    guint key;
    int across;
    int down;
  } arrows[] = {
    { GDK_KEY_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 }, { GDK_KEY_Up, 0, -1 }, { GDK_KEY_Down, 0, 1 }
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gv_graph_view_finalize;
  widget_class->query_tooltip = gv_graph_view_query_tooltip;
  widget_class->size_allocate = gv_graph_view_size_allocate;
  GV_CHART_CLASS (klass)->draw = gv_graph_view_draw;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  picked_signal = g_signal_new ("picked", GV_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_UINT);

  for (gsize i = 0; i < G_N_ELEMENTS (arrows); i++)
    for (int pans = FALSE; pans <= TRUE; pans++)
      gtk_widget_class_add_binding (widget_class, arrows[i].key, pans ? GDK_SHIFT_MASK : 0, step, "(iib)",
                                    arrows[i].across, arrows[i].down, pans);
}

static void
gv_graph_view_init (GvGraphView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->selected = self->hovered = GV_NONE;
  self->needs_framing = TRUE;
  gtk_widget_set_has_tooltip (widget, TRUE);

  gv_widget_listen (widget, gtk_event_controller_motion_new (), "enter", on_motion, "motion", on_motion,
                    "leave", on_leave, NULL);
  gv_widget_listen (widget, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
                    on_scroll, NULL);
  gv_widget_listen (widget, gtk_gesture_drag_new (), "drag-begin", on_drag_begin, "drag-update",
                    on_drag_update, "drag-end", on_drag_end, NULL);
  gv_widget_listen (widget, gtk_gesture_zoom_new (), "begin", on_pinch_begin, "scale-changed", on_pinch,
                    NULL);
}

void
gv_graph_view_set_diagram (GvGraphView *self, GvDiagram *diagram)
{
  g_clear_pointer (&self->diagram, gv_diagram_free);
  g_clear_pointer (&self->matches, g_free);
  self->diagram = diagram;
  self->selected = self->hovered = GV_NONE;
  self->camera.diagram_width = diagram != NULL ? diagram->width : 0;
  self->camera.diagram_height = diagram != NULL ? diagram->height : 0;
  reframe (self, FRAMING_PRESENTED);
}

const GvDiagram *
gv_graph_view_get_diagram (GvGraphView *self)
{
  return self->diagram;
}

void
gv_graph_view_select (GvGraphView *self, guint32 vertex)
{
  guint32 node = gv_diagram_find_vertex (self->diagram, vertex);
  g_autofree char *description = node != GV_NONE ? gv_diagram_describe_node (self->diagram, node) : NULL;

  gv_chart_set_description (GV_CHART (self),
                            description != NULL ? description : _("No function is selected"));
  if (node != GV_NONE && node != self->selected && (!self->needs_framing || self->framing == FRAMING_FREE))
    gv_graph_camera_reveal (&self->camera, self->diagram->nodes.data[node].box);
  self->selected = node;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
gv_graph_view_set_matches (GvGraphView *self, const guint8 *matches)
{
  g_return_if_fail (self->diagram != NULL);

  g_free (self->matches);
  self->matches = matches != NULL ? g_new (guint8, self->diagram->nodes.len) : NULL;
  for (guint32 i = 0; matches != NULL && i < self->diagram->nodes.len; i++)
    self->matches[i] = matches[get_function (self, i)];
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
gv_graph_view_zoom (GvGraphView *self, double steps)
{
  GvGraphCamera *camera = move_camera (self);

  gv_graph_camera_zoom (camera, pow (ZOOM_STEP, steps),
                        (GvGraphPoint){ camera->width / 2, camera->height / 2 });
}

void
gv_graph_view_fit (GvGraphView *self)
{
  reframe (self, FRAMING_FITTED);
}
