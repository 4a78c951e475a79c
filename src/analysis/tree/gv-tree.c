/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "analysis/tree/gv-tree-private.h"

#include "analysis/graph/gv-call-graph.h"
#include "analysis/tree/gv-preset.h"
#include "analysis/tree/gv-search.h"
#include "core/names/gv-address-match.h"
#include "core/names/gv-labels.h"
#include "core/names/gv-name.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (GvTree, gv_tree, G_TYPE_OBJECT)

static void
gv_tree_finalize (GObject *object)
{
  GvTree *self = GV_TREE (object);

  if (self->free_source != NULL)
    self->free_source (self->source);
  gv_array_clear (&self->nodes);
  gv_array_clear (&self->costs);
  g_clear_pointer (&self->graph, gv_call_graph_unref);
  g_clear_object (&self->sides[0]);
  g_clear_object (&self->sides[1]);
  g_clear_pointer (&self->labels, gv_labels_free);
  g_free (self->entries);
  g_free (self->matches);
  g_object_unref (self->scope);

  G_OBJECT_CLASS (gv_tree_parent_class)->finalize (object);
}

static void
gv_tree_class_init (GvTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_tree_finalize;
}

static void
gv_tree_init (GvTree *self)
{
}

GvTree *
gv_tree_new_bare (GvScope *scope, GvTreeKind kind, guint32 snapshot)
{
  GvTree *self = g_object_new (GV_TYPE_TREE, NULL);
  const GvProfile *profile = scope->profile;

  self->scope = g_object_ref (scope);
  self->kind = kind;
  self->snapshot =
      snapshot < profile->timeline.snapshots.len ? snapshot : gv_timeline_find_default (&profile->timeline);
  gv_array_push (&self->nodes,
                 (GvNode){ .parent = GV_NONE, .first_child = GV_NONE, .flags = GV_NODE_HAS_CHILDREN });
  gv_scope_sum_costs (scope, self->snapshot,
                      gv_array_extend_zeroed (&self->costs, 2 * (gsize) profile->n_columns));
  return self;
}

guint32
gv_tree_add_child (GvTree *self, guint32 parent, guint64 identity, guint32 function, guint32 line)
{
  GvNode *above = gv_tree_get_node (self, parent);
  GvNode node = {
    identity,    .parent = parent, .first_child = GV_NONE, .depth = above->depth + 1, .function = function,
    .line = line
  };

  above->n_children++;
  if (above->flags & (GV_NODE_MATCHES | GV_NODE_UNDER_MATCH))
    node.flags |= GV_NODE_UNDER_MATCH;
  if (self->matches != NULL && self->matches[function])
    node.flags |= GV_NODE_MATCHES;

  gv_array_push (&self->nodes, node);
  if (!gv_tree_is_comparison (self) && self->vertex_costs[0] == NULL)
    gv_array_extend_zeroed (&self->costs, 2 * (gsize) self->scope->profile->n_columns);
  return (guint32) self->nodes.len - 1;
}

void
gv_tree_expand (GvTree *self, guint32 node)
{
  GvNode *info = gv_tree_get_node (self, node);

  if (info->first_child != GV_NONE)
    return;

  info->first_child = (guint32) self->nodes.len;
  if (info->flags & GV_NODE_HAS_CHILDREN)
    self->make_children (self, node);

  info = gv_tree_get_node (self, node);
  if (info->n_children == 0)
    info->flags &= ~GV_NODE_HAS_CHILDREN;
}

gboolean
gv_tree_kind_is_available (GvTreeKind kind, const GvProfile *profile)
{
  return !gv_tree_kind_is_nested (kind) || gv_profile_has (profile, GV_HAS_CALLERS);
}

void
gv_tree_count_listed_matches (GvTree *self)
{
  if (gv_tree_kind_is_nested (self->kind))
    return;

  self->n_matches = 0;
  GV_FOR_EACH_CHILD (child, self, GV_ROOT)
    self->n_matches += (gv_tree_get_node (self, child)->flags & GV_NODE_MATCHES) != 0;
}

GvTree *
gv_tree_new (GvScope *scope, const GvTreeOptions *options)
{
  GvTree *self = gv_tree_new_bare (scope, options->kind, options->snapshot);

  self->preset = options->preset;
  if (options->search != NULL && *options->search != '\0')
    self->matches = gv_search (scope, options->search);

  if (options->kind == GV_TREE_FUNCTIONS)
    gv_function_list_attach (self);
  else if (gv_profile_has (scope->profile, GV_HAS_STACKS))
    gv_stack_tree_attach (self);
  else if (options->kind == GV_TREE_SITES)
    gv_line_list_attach (self);
  else
    gv_call_tree_attach (self);

  gv_tree_expand (self, GV_ROOT);
  gv_tree_count_listed_matches (self);
  if (self->preset != NULL)
    gv_preset_prune (self);
  return self;
}

guint32
gv_tree_find_child (GvTree *self, guint32 node, guint64 identity)
{
  GV_FOR_EACH_CHILD (child, self, node)
    if (gv_tree_get_node (self, child)->identity == identity)
      return child;
  return GV_NONE;
}

const GvTree *
gv_tree_resolve (const GvTree *self, guint32 *node)
{
  const GvNode *info = gv_tree_get_node (self, *node);
  int side;

  if (!gv_tree_is_comparison (self))
    return self;

  side = info->sides[1] != GV_NONE;
  *node = info->sides[side];
  return self->sides[side];
}

/* Whether the row of @function holds all the unnamed code of an object, as a comparison could not match it.
 */
static gboolean
is_pooled (const GvScope *scope, guint32 function)
{
  return scope->is_matched && gv_grouping_names_functions (scope->groups.grouping) &&
         (gv_scope_identify_function (scope, function) & GV_IDENTITY_POOLED);
}

static char *
dup_special_name (const GvTree *self, guint32 node)
{
  const GvNode *info = gv_tree_get_node (self, node);

  if (node == GV_ROOT)
    return g_strdup (_("All"));
  if (info->flags & GV_NODE_STACK_END)
    return g_strdup (_("(no further callers)"));
  if (info->flags & GV_NODE_INSIGNIFICANT)
    return g_strdup_printf (ngettext ("(%u insignificant)", "(%u insignificant)", (guint) info->calls),
                            (guint) info->calls);
  if (!(info->flags & GV_NODE_STACK) && is_pooled (self->scope, info->function))
    return g_strdup (_("(unnamed code)"));
  return NULL;
}

char *
gv_tree_dup_name (const GvTree *self, guint32 node)
{
  char *name;

  self = gv_tree_resolve (self, &node);
  if ((name = dup_special_name (self, node)) != NULL)
    return name;
  return gv_grouping_dup_name (self->scope->groups.grouping, self->scope->profile,
                               gv_tree_get_node (self, node)->function);
}

/* An overload that is new must not look like one that is gone, so both runs decide the labels. */
static GvLabels *
get_shared_labels (const GvTree *comparison)
{
  GvTree *owner = (GvTree *) comparison;

  if (owner->labels == NULL)
    owner->labels =
        gv_labels_new_for_comparison (owner->sides[0]->scope->profile, owner->sides[1]->scope->profile);
  return owner->labels;
}

char *
gv_tree_dup_label (const GvTree *self, guint32 node)
{
  const GvTree *side = gv_tree_resolve (self, &node);
  const GvNode *info = gv_tree_get_node (side, node);
  char *label = dup_special_name (side, node);

  if (label != NULL)
    return label;
  if (info->flags & GV_NODE_STACK)
    return gv_stack_tree_dup_stack_label (side, node);
  if (side != self && gv_grouping_names_functions (side->scope->groups.grouping))
    return gv_labels_dup_name (get_shared_labels (self), side == self->sides[1], info->function);
  return gv_grouping_dup_label (side->scope->groups.grouping, side->scope->profile, info->function);
}

char *
gv_tree_dup_caption (const GvTree *self, guint32 node)
{
  char *label = gv_tree_dup_label (self, node);

  self = gv_tree_resolve (self, &node);
  return gv_grouping_make_caption (self->scope->groups.grouping, self->scope->profile,
                                   gv_tree_get_node (self, node)->function, label);
}

guint32
gv_tree_get_file (const GvTree *self, guint32 node)
{
  const GvNode *info = gv_tree_get_node (self, node);

  return self->graph != NULL && info->file != 0
             ? info->file
             : gv_profile_get_function (self->scope->profile, info->function)->file;
}

char *
gv_tree_dup_place (const GvTree *self, guint32 node)
{
  const GvFunction *function;
  const GvNode *info;

  self = gv_tree_resolve (self, &node);
  info = gv_tree_get_node (self, node);
  function = gv_profile_get_function (self->scope->profile, info->function);
  if (!gv_grouping_is_by_function (self->scope->groups.grouping) || (info->flags & GV_NODE_STACK))
    return g_strdup ("");

  if (info->line > 0 && gv_tree_get_file (self, node) != function->file)
    return gv_path_dup_place (gv_profile_get_string (self->scope->profile, gv_tree_get_file (self, node)),
                              info->line);
  if (is_pooled (self->scope, info->function))
    return gv_path_dup_place (
        gv_profile_get_string (self->scope->profile, function->file != 0 ? function->file : function->object),
        0);
  return gv_function_dup_place (self->scope->profile, info->function, info->line);
}

guint64
gv_tree_identify_function (const GvTree *self, guint32 node)
{
  self = gv_tree_resolve (self, &node);
  return gv_scope_identify_function (self->scope, gv_tree_get_node (self, node)->function);
}

guint32
gv_tree_find_heaviest_entry (const GvTree *self, guint32 node, const GvMetric *metric)
{
  const GvNode *info = gv_tree_get_node (self, node);
  guint32 heaviest = GV_NONE;
  double most = -1;

  for (guint32 i = 0; self->entries != NULL && i < info->n_entries; i++)
    {
      guint32 entry = self->entries[info->first_entry + i];
      double amount = gv_figure_to_double (
          gv_metric_read (metric, gv_profile_get_entry_costs (self->scope->profile, entry)));

      if (amount > most)
        {
          heaviest = entry;
          most = amount;
        }
    }
  return heaviest;
}
