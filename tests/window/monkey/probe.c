/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The monkey's eyes: a library that is preloaded into the unchanged program. For each byte that arrives on
 * its socket, it waits for the main loop to fall idle and lists what is on the screen:
 *
 *   window ACTIVE TYPE FOCUS  a window, with the way to its focus for reports; its widgets follow
 *   popover                   an open menu or the like; its widgets follow
 *   X Y WIDTH HEIGHT TYPE     a widget, or the part of it that is not scrolled away
 *   end
 *
 * AT-SPI would take seconds for the same. */

#include <gdk/x11/gdkx.h>
#include <glib-unix.h>
#include <gtk/gtk.h>
#include <stdio.h>

static int channel;

static void
list_widgets (GtkWidget *widget, GtkWidget *native, graphene_point_t origin, graphene_rect_t clip,
              GPtrArray *popovers)
{
  graphene_rect_t box;

  if (!gtk_widget_get_mapped (widget))
    return;
  if (widget != native && GTK_IS_NATIVE (widget))
    {
      if (GTK_IS_POPOVER (widget))
        g_ptr_array_add (popovers, widget);
      return;
    }

  if (gtk_widget_compute_bounds (widget, native, &box) && graphene_rect_intersection (&box, &clip, &box))
    dprintf (channel, "%d %d %d %d %s%s\n", (int) (origin.x + box.origin.x), (int) (origin.y + box.origin.y),
             (int) box.size.width, (int) box.size.height, G_OBJECT_TYPE_NAME (widget),
             GTK_IS_MENU_BUTTON (widget) && gtk_menu_button_get_primary (GTK_MENU_BUTTON (widget))
                 ? ".primary"
                 : "");
  else
    box = (graphene_rect_t){ 0 };

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    list_widgets (child, native, origin, GTK_IS_SCROLLABLE (widget) ? box : clip, popovers);
}

static void
list_surface (GtkWidget *native, GPtrArray *popovers)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (native));
  Display *display = GDK_SURFACE_XDISPLAY (surface);
  double inset_x, inset_y;
  Window child;
  int x, y;

  XTranslateCoordinates (display, GDK_SURFACE_XID (surface), DefaultRootWindow (display), 0, 0, &x, &y,
                         &child);
  gtk_native_get_surface_transform (GTK_NATIVE (native), &inset_x, &inset_y);
  list_widgets (native, native, GRAPHENE_POINT_INIT (x + inset_x, y + inset_y),
                GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (native), gtk_widget_get_height (native)),
                popovers);
}

static gboolean
list_windows (gpointer unused)
{
  g_autoptr (GList) windows = gtk_is_initialized () ? gtk_window_list_toplevels () : NULL;

  for (GList *window = windows; window != NULL; window = window->next)
    if (gtk_widget_get_mapped (window->data))
      {
        g_autoptr (GPtrArray) popovers = g_ptr_array_new ();

        dprintf (channel, "window %d %s", gtk_window_is_active (window->data),
                 G_OBJECT_TYPE_NAME (window->data));
        for (GtkWidget *focus = gtk_window_get_focus (window->data); focus != NULL;
             focus = gtk_widget_get_parent (focus))
          dprintf (channel, " %s%s", G_OBJECT_TYPE_NAME (focus),
                   gtk_widget_get_mapped (focus) ? "" : "(hidden)");
        dprintf (channel, "\n");
        list_surface (window->data, popovers);
        for (guint i = 0; i < popovers->len; i++)
          {
            dprintf (channel, "popover\n");
            list_surface (popovers->pdata[i], popovers);
          }
      }
  dprintf (channel, "end\n");
  return G_SOURCE_REMOVE;
}

static gboolean
on_request (int descriptor, GIOCondition condition, gpointer unused)
{
  char request;

  if (read (descriptor, &request, 1) != 1)
    return G_SOURCE_REMOVE;

  /* The input that was sent before the request is then in the queue, ahead of the idle. */
  if (gdk_display_get_default () != NULL)
    gdk_display_sync (gdk_display_get_default ());
  g_idle_add (list_windows, NULL);
  return G_SOURCE_CONTINUE;
}

static void __attribute__ ((constructor)) attach (void)
{
  channel = (int) g_ascii_strtoll (g_getenv ("MONKEY_SOCKET"), NULL, 10);
  g_unsetenv ("LD_PRELOAD");
  g_unix_fd_add (channel, G_IO_IN, on_request, NULL);
}
