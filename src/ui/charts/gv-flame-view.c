/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/charts/gv-flame-view.h"

#include "render/gv-flame.h"
#include "ui/gv-code-menu.h"

#include <glib/gi18n.h>

struct _GvFlameView
{
  GvChart parent_instance;

  GvDocument *document;
  GtkAdjustment *adjustment;
  GtkLabel *caption;
  GvFlame *flame; /* NULL while another page is shown */
  guint32 zoom;
  guint32 hovered;
};

G_DEFINE_FINAL_TYPE (GvFlameView, gv_flame_view, GV_TYPE_CHART)

static const GvResult *
get_shown (GvFlameView *self)
{
  return gv_document_get_result (self->document);
}

static void
lay_out (GvFlameView *self)
{
  const GvResult *shown = get_shown (self);
  int height = gtk_widget_get_height (GTK_WIDGET (self));

  g_clear_pointer (&self->flame, gv_flame_free);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (shown->query.view->page != GV_PAGE_FLAME)
    return;

  self->flame =
      gv_flame_new (shown->tree, shown->metric, self->zoom, gtk_widget_get_width (GTK_WIDGET (self)));
  gtk_adjustment_configure (self->adjustment, gtk_adjustment_get_value (self->adjustment), 0,
                            MAX (self->flame->height, height), GV_FLAME_ROW_HEIGHT, 0.9 * height, height);
}

static void
zoom_to (GvFlameView *self, guint32 node)
{
  g_autoptr (GvBookmark) bookmark =
      node != GV_ROOT ? gv_bookmark_new_for_node (get_shown (self)->tree, node) : NULL;

  self->zoom = node;
  gv_bookmark_set (&gv_document_get_framing (self->document)->zoom, bookmark);
  lay_out (self);
}

static char *
describe (GvFlameView *self, guint32 node, const char *separator)
{
  g_autofree char *label = gv_tree_dup_label (self->flame->tree, node);
  g_autofree char *place = gv_tree_dup_place (self->flame->tree, node);
  g_autofree char *figures = gv_flame_dup_figures (self->flame, node);

  return g_strconcat (label, *place != '\0' ? separator : "", place, separator, figures, NULL);
}

static void
show_selection (GvFlameView *self)
{
  guint32 node = get_shown (self)->selected;
  const GvFlameBox *box = gv_flame_find_box (self->flame, node);
  g_autofree char *description = node != GV_NONE ? describe (self, node, ", ") : g_strdup ("");

  if (box != NULL && gtk_widget_get_height (GTK_WIDGET (self)) > 0)
    gtk_adjustment_clamp_page (self->adjustment, box->depth * GV_FLAME_ROW_HEIGHT,
                               (box->depth + 1.0) * GV_FLAME_ROW_HEIGHT);
  gv_chart_set_description (GV_CHART (self), description);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_document_changed (GvFlameView *self, guint changes)
{
  const GvResult *shown = get_shown (self);

  if (changes & GV_CHANGE_TREE)
    {
      self->zoom = gv_result_find_zoom (shown, gv_document_get_framing (self->document));
      self->hovered = GV_NONE;
    }
  if (changes & (GV_CHANGE_TREE | GV_CHANGE_METRIC))
    lay_out (self);
  if (self->flame == NULL)
    return;

  if (changes & (GV_CHANGE_TREE | GV_CHANGE_METRIC))
    {
      g_autofree char *meaning = gv_flame_dup_caption (self->flame);
      g_autofree char *caption = g_strjoin (" ", meaning, _("Double-click to zoom."), NULL);

      gtk_label_set_text (self->caption, caption);
    }
  if (changes & GV_CHANGE_SELECTION)
    show_selection (self);
}

static void
gv_flame_view_draw (GvChart *chart, const GvCanvas *canvas, int width, int height)
{
  GvFlameView *self = GV_FLAME_VIEW (chart);

  cairo_translate (canvas->cr, 0, -(int) gtk_adjustment_get_value (self->adjustment));
  if (self->flame != NULL)
    gv_flame_draw (self->flame, canvas, get_shown (self)->selected, self->hovered);
}

static void
gv_flame_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  lay_out (GV_FLAME_VIEW (widget));
}

static guint32
pick (GvFlameView *self, double x, double y)
{
  const GvFlameBox *box =
      self->flame != NULL
          ? gv_flame_find_box_at (self->flame, x, y + gtk_adjustment_get_value (self->adjustment))
          : NULL;

  return box != NULL ? box->node : GV_NONE;
}

static void
on_motion (GvFlameView *self, double x, double y)
{
  guint32 node = pick (self, x, y);

  if (node != self->hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = node;
}

static void
on_leave (GvFlameView *self)
{
  on_motion (self, -1, 0);
}

static gboolean
gv_flame_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GvFlameView *self = GV_FLAME_VIEW (widget);
  guint32 node = pick (self, x, y);
  g_autofree char *text = node != GV_NONE ? describe (self, node, "\n") : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
on_pressed (GvFlameView *self, int n_presses, double x, double y, GtkEventController *click)
{
  guint32 node = pick (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (node == GV_NONE)
    return;

  gv_document_select_node (self->document, node, TRUE);
  if (gdk_event_triggers_context_menu (gtk_event_controller_get_current_event (click)) && node != GV_ROOT)
    {
      GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));
      const GvTree *side = gv_tree_resolve (self->flame->tree, &node);

      gtk_widget_translate_coordinates (GTK_WIDGET (self), parent, x, y, &x, &y);
      gv_code_menu_pop_up (parent, x, y, side->scope, gv_tree_get_node (side, node)->function, NULL);
    }
  else if (n_presses == 2 || node == GV_ROOT)
    zoom_to (self, node);
}

static gboolean
on_scroll (GvFlameView *self, double across, double down)
{
  gtk_adjustment_set_value (self->adjustment,
                            gtk_adjustment_get_value (self->adjustment) + 2 * down * GV_FLAME_ROW_HEIGHT);
  return GDK_EVENT_STOP;
}

static const GvFlameBox *
find_neighbour (const GvFlame *flame, const GvFlameBox *box, guint key)
{
  const GvFlameBox *other = key == GDK_KEY_Left ? box - 1 : box + 1;

  if (key == GDK_KEY_Up)
    return gv_flame_find_box (flame, gv_tree_get_node (flame->tree, box->node)->parent);
  if (key == GDK_KEY_Down)
    return gv_flame_find_box_at (flame, box->x + 0.5, (box->depth + 1.5) * GV_FLAME_ROW_HEIGHT);
  return other >= flame->boxes.data && other <= &gv_array_last (&flame->boxes) && other->depth == box->depth
             ? other
             : NULL;
}

static gboolean
on_key_pressed (GvFlameView *self, guint key, guint code, GdkModifierType modifiers)
{
  guint32 selected = get_shown (self)->selected;

  if (self->flame == NULL || selected == GV_NONE || (modifiers & (GDK_ALT_MASK | GDK_CONTROL_MASK)))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right || key == GDK_KEY_Up || key == GDK_KEY_Down)
    {
      const GvFlameBox *box = gv_flame_find_box (self->flame, selected);

      box = box != NULL ? find_neighbour (self->flame, box, key)
                        : &self->flame->boxes.data[MIN (1, self->flame->boxes.len - 1)];
      if (box != NULL)
        gv_document_select_node (self->document, box->node, TRUE);
    }
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_plus)
    zoom_to (self, selected);
  else if (self->zoom != GV_ROOT && (key == GDK_KEY_BackSpace || key == GDK_KEY_minus))
    zoom_to (self, gv_tree_get_node (self->flame->tree, self->zoom)->parent);
  else if (self->zoom != GV_ROOT && (key == GDK_KEY_Escape || key == GDK_KEY_0))
    zoom_to (self, GV_ROOT);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
gv_flame_view_finalize (GObject *object)
{
  GvFlameView *self = GV_FLAME_VIEW (object);

  g_clear_pointer (&self->flame, gv_flame_free);
  g_clear_object (&self->adjustment);
  g_clear_object (&self->caption);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (gv_flame_view_parent_class)->finalize (object);
}

static void
gv_flame_view_class_init (GvFlameViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_flame_view_finalize;
  GTK_WIDGET_CLASS (klass)->size_allocate = gv_flame_view_size_allocate;
  GTK_WIDGET_CLASS (klass)->query_tooltip = gv_flame_view_query_tooltip;
  GV_CHART_CLASS (klass)->draw = gv_flame_view_draw;
}

static void
gv_flame_view_init (GvFlameView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->hovered = GV_NONE;
  gtk_widget_set_has_tooltip (widget, TRUE);
  gv_widget_listen (widget, gtk_event_controller_key_new (), "key-pressed", on_key_pressed, NULL);
  gv_widget_listen (widget, gtk_event_controller_motion_new (), "motion", on_motion, "leave", on_leave, NULL);
  gv_widget_listen (widget, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                    on_scroll, NULL);
  gv_widget_listen (widget, g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL), "pressed", on_pressed,
                    NULL);
}

void
gv_flame_view_set_document (GvFlameView *self, GvDocument *document, GtkAdjustment *adjustment,
                            GtkLabel *caption)
{
  g_return_if_fail (self->document == NULL && gv_document_get_result (document) != NULL);

  self->document = g_object_ref (document);
  self->adjustment = g_object_ref (adjustment);
  self->caption = g_object_ref (caption);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  on_document_changed (self, GV_CHANGE_TREE | GV_CHANGE_SELECTION);
}
