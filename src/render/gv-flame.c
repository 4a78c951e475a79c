/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "render/gv-flame.h"

#include "analysis/compare/gv-comparison.h"
#include "analysis/tree/gv-column.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>

#define MIN_BOX_WIDTH 1.5
#define MIN_LABEL_WIDTH 28
#define MAX_BOXES 100000
#define MAX_DEPTH 1000

static GvFigure
read_node (const GvFlame *self, guint32 node, GvAspect aspect)
{
  return gv_tree_read (self->tree, node, (GvColumn){ aspect, self->metric });
}

static double
weigh (const GvFlame *self, guint32 node)
{
  if (gv_tree_is_comparison (self->tree))
    return MAX ((double) read_node (self, node, GV_ASPECT_BEFORE).value, 0) +
           MAX ((double) read_node (self, node, GV_ASPECT_AFTER).value, 0);
  return MAX ((double) read_node (self, node, GV_ASPECT_INCLUSIVE).value, 0);
}

static int
compare_widths (const void *a, const void *b)
{
  const GvFlameBox *first = a;
  const GvFlameBox *second = b;

  return first->width != second->width ? GV_COMPARE (second->width, first->width)
                                       : GV_COMPARE (first->node, second->node);
}

static void
add_children (GvFlame *self, GvFlameBox parent)
{
  double whole = weigh (self, parent.node);
  gsize first = self->boxes.len;
  double x = parent.x;

  GV_FOR_EACH_CHILD (child, self->tree, parent.node)
    {
      double width = whole > 0 ? weigh (self, child) / whole * parent.width : 0;

      if (width >= MIN_BOX_WIDTH && !(gv_tree_get_node (self->tree, child)->flags & GV_NODE_DROPPED))
        gv_array_push (&self->boxes, (GvFlameBox){ child, parent.depth + 1, 0, width });
    }

  qsort (self->boxes.data + first, self->boxes.len - first, sizeof parent, compare_widths);
  for (gsize i = first; i < self->boxes.len; i++)
    {
      self->boxes.data[i].x = x;
      self->boxes.data[i].width = MIN (self->boxes.data[i].width, parent.x + parent.width - x);
      x += self->boxes.data[i].width;
    }
}

GvFlame *
gv_flame_new (GvTree *tree, const GvMetric *metric, guint32 zoom, double width)
{
  GvFlame *self;
  guint32 zoom_depth;

  g_return_val_if_fail (zoom < tree->nodes.len && metric != NULL, NULL);

  zoom_depth = gv_tree_get_node (tree, zoom)->depth;
  self = g_new0 (GvFlame, 1);
  self->tree = g_object_ref (tree);
  self->metric = gv_profile_choose_sum (tree->scope->profile, metric);
  self->width = width;

  gv_array_extend_zeroed (&self->boxes, (gsize) zoom_depth + 1);
  for (guint32 node = zoom; node != GV_NONE; node = gv_tree_get_node (tree, node)->parent)
    self->boxes.data[gv_tree_get_node (tree, node)->depth] =
        (GvFlameBox){ node, gv_tree_get_node (tree, node)->depth, 0, width };

  for (gsize i = zoom_depth; i < self->boxes.len && self->boxes.len < MAX_BOXES &&
                             self->boxes.data[i].depth < zoom_depth + MAX_DEPTH;
       i++)
    add_children (self, self->boxes.data[i]);

  self->height = (gv_array_last (&self->boxes).depth + 1.0) * GV_FLAME_ROW_HEIGHT;
  return self;
}

void
gv_flame_free (GvFlame *self)
{
  g_object_unref (self->tree);
  gv_array_clear (&self->boxes);
  g_free (self);
}

const GvFlameBox *
gv_flame_find_box_at (const GvFlame *self, double x, double y)
{
  for (gsize i = 0; i < self->boxes.len; i++)
    {
      const GvFlameBox *box = &self->boxes.data[i];

      if (box->depth == floor (y / GV_FLAME_ROW_HEIGHT) && x >= box->x && x < box->x + box->width)
        return box;
    }
  return NULL;
}

const GvFlameBox *
gv_flame_find_box (const GvFlame *self, guint32 node)
{
  for (gsize i = 0; i < self->boxes.len; i++)
    if (self->boxes.data[i].node == node)
      return &self->boxes.data[i];
  return NULL;
}

char *
gv_flame_dup_figures (const GvFlame *self, guint32 node)
{
  GvFigure figure = read_node (self, node, GV_ASPECT_INCLUSIVE);
  g_autofree char *amount = gv_figure_format (figure, self->metric->unit);
  g_autofree char *share = NULL;
  GvPresence presence = gv_tree_get_presence (self->tree, node);

  if (presence != GV_PRESENCE_BOTH)
    share = g_strdup (presence == GV_PRESENCE_NEW ? _("new") : _("gone"));
  else if (gv_tree_is_comparison (self->tree))
    share = gv_figure_format (read_node (self, node, GV_ASPECT_CHANGE_PERCENT), (GvUnit){ GV_UNIT_PERCENT });
  else
    share = gv_format_share ((double) figure.value, weigh (self, GV_ROOT));
  return *share != '\0' ? g_strdup_printf ("%s (%s)", amount, share) : g_steal_pointer (&amount);
}

char *
gv_flame_dup_caption (const GvFlame *self)
{
  g_autofree char *widths =
      g_strdup_printf (gv_tree_is_comparison (self->tree)
                       ? _("Width: %s before and after together. Orange grew, blue shrank.")
                       : _("Width: %s."), self->metric->title);

  if (gv_profile_has (self->tree->scope->profile, GV_HAS_STACKS))
    return g_steal_pointer (&widths);
  return g_strjoin (" ", widths, _("An estimate: the file records calls, not whole stacks."), NULL);
}

static GvColor
choose_color (const GvFlame *self, const GvCanvas *canvas, guint32 node)
{
  const GvTree *tree = self->tree;
  guint32 flags = gv_tree_get_node (tree, node)->flags;

  if (flags & GV_NODE_MATCHES)
    return gv_canvas_get_tint (canvas, gv_color_for_series (canvas->is_dark ? 5 : 6), 0.9);
  if (node == GV_ROOT || (gv_tree_is_comparison (tree) ? tree->sides[0] : tree)->matches != NULL)
    return gv_canvas_get_shade (canvas, 0.1);

  if (gv_tree_is_comparison (tree))
    {
      double change = (double) read_node (self, node, GV_ASPECT_CHANGE).value;

      if (change == 0)
        return gv_canvas_get_shade (canvas, 0.1);
      return gv_canvas_get_tint (canvas, gv_color_for_change (change > 0),
                                 0.15 + 0.5 * sqrt (MIN (fabs (change) / MAX (weigh (self, node), 1), 1)));
    }

  /* The colour only tells neighbours apart, and is the same wherever a function appears. */
  return gv_canvas_get_tint (
      canvas,
      gv_color_for_series ((guint) (gv_tree_identify_function (tree, node) % (GV_N_SERIES_COLORS - 1))),
      0.42);
}

static void
draw_label (const GvFlame *self, const GvCanvas *canvas, const GvFlameBox *box)
{
  g_autofree char *label = gv_tree_dup_caption (self->tree, box->node);
  g_autofree char *figures = NULL;
  double y = (box->depth + 0.5) * GV_FLAME_ROW_HEIGHT - 0.5;
  double used;

  gv_canvas_set_color (canvas, canvas->foreground, 1);
  used = 14 + gv_canvas_draw_text (canvas, label, box->x + 5, y, 0, box->width - 9);
  if (box->width - used < 60)
    return;

  figures = gv_flame_dup_figures (self, box->node);
  gv_canvas_set_color (canvas, canvas->foreground, canvas->is_high_contrast ? 1 : 0.75);
  if (used + gv_canvas_measure_text (canvas, figures) + 5 < box->width)
    gv_canvas_draw_text (canvas, figures, box->x + used, y, 0, 0);
}

static void
draw_outline (const GvFlame *self, const GvCanvas *canvas, guint32 node, GvColor color, double width)
{
  const GvFlameBox *box = gv_flame_find_box (self, node);

  if (box == NULL)
    return;
  gv_canvas_add_rounded_rectangle (
      canvas, round (box->x) + width / 2, box->depth * GV_FLAME_ROW_HEIGHT + width / 2,
      MAX (round (box->x + box->width) - round (box->x) - 1 - width, 1), GV_FLAME_ROW_HEIGHT - 1 - width, 2);
  gv_canvas_set_color (canvas, color, 1);
  cairo_set_line_width (canvas->cr, width);
  cairo_stroke (canvas->cr);
}

void
gv_flame_draw (const GvFlame *self, const GvCanvas *canvas, guint32 selected, guint32 hovered)
{
  double left, top, right, bottom;

  cairo_clip_extents (canvas->cr, &left, &top, &right, &bottom);
  for (gsize i = 0; i < self->boxes.len; i++)
    {
      const GvFlameBox *box = &self->boxes.data[i];
      double y = box->depth * GV_FLAME_ROW_HEIGHT;

      if (y + GV_FLAME_ROW_HEIGHT < top || y > bottom)
        continue;

      gv_canvas_set_color (canvas, choose_color (self, canvas, box->node), 1);
      cairo_rectangle (canvas->cr, round (box->x), y,
                       MAX (round (box->x + box->width) - round (box->x) - 1, 1), GV_FLAME_ROW_HEIGHT - 1);
      cairo_fill (canvas->cr);
      if (box->width >= MIN_LABEL_WIDTH)
        draw_label (self, canvas, box);
    }

  draw_outline (self, canvas, hovered, canvas->foreground, 1);
  draw_outline (self, canvas, selected, canvas->foreground, 2);
}
