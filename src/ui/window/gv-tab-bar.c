/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/window/gv-tab-bar.h"

#include <math.h>

/* How far a drag may leave the bar, in drag thresholds. libadwaita tears a tab off at four. */
#define LEEWAY 2

/* On the window's surface. */
typedef struct
{
  double x;
  double y;
} Point;

typedef struct
{
  GtkWidget *bar;
  AdwTabView *view;
  Point press;
  gboolean has_moved_tabs; /* since one was last closed */
  guint click_source;      /* until the bar has acted on the last click */
} Filter;

static int
get_threshold (GtkWidget *bar)
{
  int threshold;

  g_object_get (gtk_widget_get_settings (bar), "gtk-dnd-drag-threshold", &threshold, NULL);
  return threshold;
}

static gboolean
is_near (GtkWidget *bar, Point point)
{
  GtkNative *native = gtk_widget_get_native (bar);
  double inset_x, inset_y;
  graphene_rect_t area;

  if (!gtk_widget_compute_bounds (bar, GTK_WIDGET (native), &area))
    return FALSE;
  graphene_rect_inset (&area, -LEEWAY * get_threshold (bar), -LEEWAY * get_threshold (bar));
  gtk_native_get_surface_transform (native, &inset_x, &inset_y);
  return graphene_rect_contains_point (&area, &GRAPHENE_POINT_INIT (point.x - inset_x, point.y - inset_y));
}

/* A closed tab stays in the bar, without its page, until it has shrunk away. */
static gboolean
holds_closed_tab (GtkWidget *widget)
{
  g_autoptr (GObject) page = NULL;

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (widget), "page") != NULL)
    {
      g_object_get (widget, "page", &page, NULL);
      return page == NULL;
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (holds_closed_tab (child))
      return TRUE;
  return FALSE;
}

static void
cancel_gestures (GtkWidget *bar)
{
  gtk_widget_set_sensitive (bar, FALSE);
  gtk_widget_set_sensitive (bar, TRUE);
}

static void
on_page_reordered (Filter *self)
{
  self->has_moved_tabs = TRUE;
}

/* The bar reads freed memory if a tab is closed while others still slide into place. Hiding it for a moment
 * ends those animations. */
static gboolean
on_close_page (Filter *self)
{
  if (self->has_moved_tabs)
    {
      cancel_gestures (self->bar);
      gtk_widget_set_child_visible (self->bar, FALSE);
      gtk_widget_set_child_visible (self->bar, TRUE);
    }
  self->has_moved_tabs = FALSE;
  return GDK_EVENT_PROPAGATE;
}

static void
end_click (gpointer filter)
{
  ((Filter *) filter)->click_source = 0;
}

static void
filter_free (gpointer data, GClosure *closure)
{
  Filter *self = data;

  g_clear_handle_id (&self->click_source, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->view, self);
  g_object_unref (self->view);
  g_free (self);
}

static gboolean
on_event (Filter *self, GdkEvent *event)
{
  GtkWidget *bar = self->bar;
  GdkEventType type = gdk_event_get_event_type (event);
  gboolean has_moved;
  Point point;

  if (!gdk_event_get_position (event, &point.x, &point.y))
    return GDK_EVENT_PROPAGATE;
  has_moved = hypot (point.x - self->press.x, point.y - self->press.y) >= get_threshold (bar);

  /* A tab closes from an idle, so a double click on its button could close it twice. */
  if (type == GDK_BUTTON_PRESS)
    {
      self->press = point;
      return self->click_source != 0 && !has_moved;
    }
  if (type == GDK_BUTTON_RELEASE && self->click_source == 0)
    self->click_source = g_idle_add_once (end_click, self);

  if ((type != GDK_MOTION_NOTIFY && type != GDK_BUTTON_RELEASE) || !has_moved ||
      !(gdk_event_get_modifier_state (event) & GDK_BUTTON1_MASK))
    return GDK_EVENT_PROPAGATE;

  /* The bar must not see a drag that leads far from it, or that may be moving a closed tab. */
  self->has_moved_tabs = TRUE;
  if (is_near (bar, point) && !holds_closed_tab (bar))
    return GDK_EVENT_PROPAGATE;
  if (type == GDK_BUTTON_RELEASE)
    cancel_gestures (bar);
  return GDK_EVENT_STOP;
}

void
gv_tab_bar_guard (AdwTabBar *bar)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();
  Filter *filter = g_new0 (Filter, 1);

  filter->bar = GTK_WIDGET (bar);
  filter->view = g_object_ref (adw_tab_bar_get_view (bar));
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect_data (controller, "event", G_CALLBACK (on_event), filter, filter_free, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (filter->view, "page-reordered", G_CALLBACK (on_page_reordered), filter);
  g_signal_connect_swapped (filter->view, "close-page", G_CALLBACK (on_close_page), filter);
  gtk_widget_add_controller (GTK_WIDGET (bar), controller);
}
