/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/details/gv-relative-list.h"

#include "core/names/gv-name.h"
#include "ui/gv-code-menu.h"
#include "ui/table/gv-cell-pool.h"

#define MAX_TOOLTIP_CHARACTERS 600
#define MAX_ROWS_UNSCROLLED 5
#define SCROLLED_HEIGHT 124
#define FIRST_ITEMS 24

struct _GvRelativeList
{
  GtkBox parent_instance;

  GtkLabel *heading;
  GtkWidget *scroller;
  GtkListView *list;

  GListStore *items; /* as many as there are relatives; they hold nothing */
  GvCellPool *pool;
  GvScope *scope;
  GArray *relatives;
  GvUnit unit;
  double whole;
};

G_DEFINE_FINAL_TYPE (GvRelativeList, gv_relative_list, GTK_TYPE_BOX)

static const GvRelative *
get_relative (GvRelativeList *self, guint position)
{
  return self->relatives != NULL && position < self->relatives->len
             ? &g_array_index (self->relatives, GvRelative, position)
             : NULL;
}

static void
fill_cell (GvCell *cell, guint position, gpointer user_data)
{
  GvRelativeList *self = user_data;
  const GvRelative *relative = get_relative (self, position);
  g_autofree char *name = NULL;
  g_autofree char *place = NULL;
  g_autofree char *figures = NULL;

  if (relative == NULL)
    return;

  name = gv_relative_dup_label (relative, self->scope);
  place = gv_relative_dup_place (relative, self->scope);
  figures = gv_relative_dup_figures (relative, self->unit, self->whole);
  gv_cell_set_content (cell, &(GvCellContent){ name, place, figures, .is_dim = relative->is_hidden,
                                               .is_stack = gv_scope_names_callers (self->scope) });
}

static const GvRelative *
pick (GvRelativeList *self, double x, double y)
{
  return get_relative (self, gv_cell_pool_find_position (
                                 self->pool, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT)));
}

static void
set_n_items (GvRelativeList *self, guint count)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);
  guint old_count = g_list_model_get_n_items (G_LIST_MODEL (self->items));

  while (old_count + added->len < count)
    g_ptr_array_add (added, g_object_new (G_TYPE_OBJECT, NULL));
  g_list_store_splice (self->items, MIN (old_count, count), old_count - MIN (old_count, count), added->pdata,
                       added->len);
}

/* Most lists are only glanced at, so the rows out of sight wait until the user scrolls. */
static void
on_scrolled (GvRelativeList *self, GtkAdjustment *adjustment)
{
  if (gtk_adjustment_get_value (adjustment) > 0 && self->relatives != NULL)
    set_n_items (self, self->relatives->len);
}

static void
on_activate (GvRelativeList *self, guint position)
{
  const GvRelative *relative = get_relative (self, position);

  if (relative != NULL)
    g_signal_emit_by_name (self, "chosen", relative->function, relative->line);
}

static void
on_secondary_click (GvRelativeList *self, int n_presses, double x, double y)
{
  const GvRelative *relative = pick (self, x, y);

  if (relative != NULL)
    gv_code_menu_pop_up (GTK_WIDGET (self), x, y, self->scope, relative->function, NULL);
}

static gboolean
gv_relative_list_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GvRelativeList *self = GV_RELATIVE_LIST (widget);
  const GvRelative *relative = pick (self, x, y);
  g_autofree char *name = NULL;
  g_autofree char *printable = NULL;
  g_autofree char *cost = NULL;
  g_autofree char *text = NULL;

  if (relative == NULL)
    return FALSE;

  name = gv_profile_dup_function_name (self->scope->profile, relative->function);
  printable = gv_text_abridge (name, MAX_TOOLTIP_CHARACTERS);
  cost = gv_figure_format_exact (relative->cost, self->unit);
  text = g_strconcat (printable, *cost != '\0' ? "\n" : "", cost, NULL);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
gv_relative_list_finalize (GObject *object)
{
  GvRelativeList *self = GV_RELATIVE_LIST (object);

  g_clear_object (&self->scope);
  g_clear_pointer (&self->relatives, g_array_unref);

  G_OBJECT_CLASS (gv_relative_list_parent_class)->finalize (object);
}

static void
gv_relative_list_class_init (GvRelativeListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gv_relative_list_finalize;
  widget_class->query_tooltip = gv_relative_list_query_tooltip;
  g_signal_new ("chosen", GV_TYPE_RELATIVE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_UINT, G_TYPE_UINT);

  gtk_widget_class_set_template_from_resource (widget_class, GV_RESOURCE_PATH "/gv-relative-list.ui");
  gtk_widget_class_bind_template_child (widget_class, GvRelativeList, heading);
  gtk_widget_class_bind_template_child (widget_class, GvRelativeList, scroller);
  gtk_widget_class_bind_template_child (widget_class, GvRelativeList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_click);
}

static void
gv_relative_list_init (GvRelativeList *self)
{
  g_autoptr (GtkListItemFactory) factory = gv_cell_factory_new (fill_cell, self, &self->pool);
  g_autoptr (GtkNoSelection) model =
      gtk_no_selection_new (G_LIST_MODEL (self->items = g_list_store_new (G_TYPE_OBJECT)));

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list)), "value-changed",
                           G_CALLBACK (on_scrolled), self, G_CONNECT_SWAPPED);
  gtk_list_view_set_factory (self->list, factory);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
}

void
gv_relative_list_show (GvRelativeList *self, const char *heading, GvScope *scope, GArray *relatives,
                       GvUnit unit, double whole)
{
  guint count = relatives != NULL ? relatives->len : 0;

  g_return_if_fail (relatives == NULL || GV_IS_SCOPE (scope));

  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list)), 0);
  g_set_object (&self->scope, scope);
  g_clear_pointer (&self->relatives, g_array_unref);
  self->relatives = relatives != NULL ? g_array_ref (relatives) : NULL;
  self->unit = unit;
  self->whole = whole;

  set_n_items (self, MIN (count, FIRST_ITEMS));
  gv_cell_pool_refill (self->pool);

  gtk_label_set_text (self->heading, heading);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, heading, -1);
  gtk_widget_set_visible (self->scroller, count > 0);
  g_object_set (self->scroller, "vscrollbar-policy",
                count > MAX_ROWS_UNSCROLLED ? GTK_POLICY_AUTOMATIC : GTK_POLICY_NEVER, "min-content-height",
                count > MAX_ROWS_UNSCROLLED ? SCROLLED_HEIGHT : -1, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), relatives != NULL);
}
