/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What must hold for every profile, checked against the stacks that generated it. */

#include "simulation.h"
#include "support.h"

#include "analysis/compare/gv-comparison.h"
#include "analysis/graph/gv-call-graph.h"

#define N_SEEDS 120
#define NOT_A_FUNCTION (-1)

typedef struct
{
  Run run;
  Run other_run;
  GvProfile *other;
  gboolean may_recur;
  guint hidden; /* one bit for each function */
  GvScopeOptions options;
  GvScope *scope;
} Case;

typedef void (*Property) (const Case *c, GvTreeKind view);

static int
get_function (const GvTree *tree, guint32 node)
{
  g_autofree char *name = gv_tree_dup_name (tree, node);

  return name[0] == 'f' ? name[1] - '0' : NOT_A_FUNCTION;
}

static GvTree *
open_wholly (GvTree *tree)
{
  for (guint32 node = GV_ROOT; node < tree->nodes.len; node++)
    gv_tree_expand (tree, node);
  return tree;
}

static GvTree *
open_case (const Case *c, GvTreeKind view)
{
  return open_wholly (gv_tree_new (c->scope, &(GvTreeOptions){ view, GV_NONE }));
}

static GvFigure
read_self (const GvTree *tree, guint32 node)
{
  return read_figure (tree, node, GV_ASPECT_SELF, NULL);
}

static GvFigure
read_inclusive (const GvTree *tree, guint32 node)
{
  return read_figure (tree, node, GV_ASPECT_INCLUSIVE, NULL);
}

/* A visible frame, and whether hidden ones lie between it and the one before. */
typedef struct
{
  int function;
  gboolean is_bridged;
} Step;

static int
follow (const Case *c, const Stack *stack, gboolean is_top_down, Step steps[MAX_DEPTH])
{
  gboolean is_bridged = FALSE;
  int n_steps = 0;

  for (int i = 0; i < stack->depth; i++)
    {
      int function = stack->functions[is_top_down ? i : stack->depth - 1 - i];
      gboolean is_hidden = (c->hidden & 1u << function) != 0;

      if (!is_hidden)
        {
          steps[n_steps] = (Step){ function, is_bridged && n_steps > 0 };
          n_steps++;
        }
      is_bridged = is_hidden;
    }
  if (n_steps == 0)
    steps[n_steps++] = (Step){ NOT_A_FUNCTION };
  return n_steps;
}

static void
check_figure (GvFigure figure, gint64 truth)
{
  g_assert_cmpuint (figure.flags & GV_FIGURE_INEXACT, !=, GV_FIGURE_INEXACT);
  if (figure.flags & GV_FIGURE_LOWER_BOUND)
    g_assert_cmpint ((gint64) figure.value, <=, truth);
  else if (!(figure.flags & GV_FIGURE_ESTIMATE))
    assert_value (figure, truth);
}

static void
self_costs_sum_to_total (const Case *c, GvTreeKind view)
{
  g_autoptr (GvTree) tree = open_case (c, view);
  GvFigure sum = { 0 };

  for (guint32 node = GV_ROOT + 1; node < tree->nodes.len; node++)
    sum.value += read_self (tree, node).value;
  assert_value (read_inclusive (tree, GV_ROOT), c->run.total);
  assert_value (sum, c->run.total);
}

static void
parents_hold_their_children (const Case *c, GvTreeKind view)
{
  g_autoptr (GvTree) tree = open_case (c, view);

  for (guint32 node = GV_ROOT; node < tree->nodes.len; node++)
    {
      gint64 whole = (gint64) read_inclusive (tree, node).value;
      gint64 sum = 0;

      GV_FOR_EACH_CHILD (child, tree, node)
        sum += (gint64) (view == GV_TREE_FUNCTIONS ? read_self (tree, child) : read_inclusive (tree, child))
                   .value;
      g_assert_cmpint (sum, <=, whole);
      g_assert_cmpint ((gint64) read_self (tree, node).value, <=, whole);
      g_assert_cmpint (whole, <=, c->run.total);
    }
}

static void
check_function (const Case *c, const GvTree *tree, guint32 node)
{
  int function = get_function (tree, node);
  gint64 inclusive = 0;
  gint64 self = 0;

  for (int i = 0; i < c->run.n_stacks; i++)
    {
      Step steps[MAX_DEPTH];
      int n_steps = follow (c, &c->run.stacks[i], FALSE, steps);
      gboolean is_on_stack = FALSE;

      for (int step = 0; step < n_steps; step++)
        is_on_stack |= steps[step].function == function;
      inclusive += is_on_stack ? c->run.stacks[i].cost : 0;
      self += steps[0].function == function ? c->run.stacks[i].cost : 0;
    }

  check_figure (read_self (tree, node), self);
  check_figure (read_inclusive (tree, node), inclusive);
  if (function != NOT_A_FUNCTION &&
      (gv_profile_has (c->scope->profile, GV_HAS_STACKS) || c->scope->profile->calls.has_levels))
    g_assert_cmpuint (read_inclusive (tree, node).flags, ==, 0);
  if (c->hidden == 0)
    g_assert_cmpuint (read_self (tree, node).flags, ==, 0);
}

static void
check_path (const Case *c, const GvTree *tree, guint32 node)
{
  int depth = (int) gv_tree_get_node (tree, node)->depth;
  gint64 inclusive = 0;
  gint64 self = 0;

  for (int i = 0; i < c->run.n_stacks; i++)
    {
      Step steps[MAX_DEPTH];
      int n_steps = follow (c, &c->run.stacks[i], tree->kind == GV_TREE_TOP_DOWN, steps);
      gboolean passes = depth <= n_steps;

      for (guint32 above = node; passes && above != GV_ROOT; above = gv_tree_get_node (tree, above)->parent)
        {
          const GvNode *info = gv_tree_get_node (tree, above);
          Step step = steps[info->depth - 1];

          passes = step.function == get_function (tree, above) &&
                   (tree->graph == NULL || step.is_bridged == ((info->flags & GV_NODE_BRIDGED) != 0));
        }
      inclusive += passes ? c->run.stacks[i].cost : 0;
      self += passes && depth == n_steps ? c->run.stacks[i].cost : 0;
    }

  check_figure (read_inclusive (tree, node), inclusive);
  if (tree->kind == GV_TREE_TOP_DOWN)
    check_figure (read_self (tree, node), self);
}

/* A tree of calls folds recursion, so there its paths are not those of the stacks. */
static void
unmarked_figures_are_exact (const Case *c, GvTreeKind view)
{
  g_autoptr (GvTree) tree = open_case (c, view);

  for (guint32 node = GV_ROOT + 1; node < tree->nodes.len; node++)
    if (view == GV_TREE_FUNCTIONS)
      check_function (c, tree, node);
    else if (view != GV_TREE_SITES && (tree->graph == NULL || !c->may_recur))
      check_path (c, tree, node);
}

/* In every column, also those that combine by their maximum. */
static void
nodes_hold_their_stacks (const Case *c, GvTreeKind view)
{
  g_autoptr (GvTree) tree = open_case (c, view);
  const GvProfile *profile = c->scope->profile;
  gsize size = profile->n_columns * sizeof (GvCost);

  for (guint32 node = GV_ROOT; tree->entries != NULL && node < tree->nodes.len; node++)
    {
      const GvNode *info = gv_tree_get_node (tree, node);
      GvCost costs[GV_MAX_COLUMNS] = { 0 };

      for (guint32 i = 0; i < info->n_entries; i++)
        gv_profile_combine_costs (profile, costs,
                                  gv_profile_get_entry_costs (profile, tree->entries[info->first_entry + i]));
      g_assert_cmpmem (gv_tree_get_inclusive (tree, node), size, costs, size);
    }
}

static int
get_vertex_function (const Case *c, guint32 vertex)
{
  const GvProfile *profile = c->scope->profile;

  return gv_profile_get_string (
             profile, gv_profile_get_function (profile, c->scope->groups.members.data[vertex])->name)[1] -
         '0';
}

static void
a_stack_counts_once_for_each_edge (const Case *c, GvTreeKind view)
{
  g_autoptr (GvCallGraph) graph = NULL;
  gint64 costs[N_FUNCTIONS][N_FUNCTIONS][2] = { 0 };
  gint64 sum = 0;

  if (view != GV_TREE_FUNCTIONS || gv_profile_has (c->scope->profile, GV_HAS_CALLS))
    return;

  for (int i = 0; i < c->run.n_stacks; i++)
    {
      guint8 is_counted[N_FUNCTIONS][N_FUNCTIONS][2] = { 0 };
      Step steps[MAX_DEPTH];
      int n_steps = follow (c, &c->run.stacks[i], TRUE, steps);

      for (const Step *step = steps + 1; step < steps + n_steps; step++)
        if (is_counted[step[-1].function][step->function][step->is_bridged]++ == 0)
          {
            costs[step[-1].function][step->function][step->is_bridged] += c->run.stacks[i].cost;
            sum += c->run.stacks[i].cost;
          }
    }

  graph = gv_scope_ref_graph (c->scope, GV_NONE, TRUE);
  for (guint32 i = 0; i < graph->edges.len; i++)
    {
      const GvEdge *edge = gv_call_graph_get_edge (graph, i);
      gint64 cost = (gint64) gv_metric_sum (c->scope->profile->default_metric,
                                            gv_call_graph_row (graph, graph->edge_costs.data, i));

      g_assert_cmpint (cost, ==,
                       costs[get_vertex_function (c, edge->caller)][get_vertex_function (c, edge->callee)]
                            [edge->is_bridged]);
      sum -= cost;
    }
  g_assert_cmpint (sum, ==, 0);
}

static GvTree *
compare (const Case *c, GvProfile *first, GvProfile *second, GvTreeKind view)
{
  GvScope *scopes[2];
  GvTree *tree;

  g_assert_true (gv_comparison_check (first, second, NULL));
  g_autoptr (GvOwnership) before = gv_ownership_new (first);
  g_autoptr (GvOwnership) after = gv_ownership_new (second);

  gv_comparison_make_scopes ((GvOwnership *[]){ before, after }, &c->options, scopes);
  tree = gv_comparison_tree_new (scopes, GV_NONE, &(GvTreeOptions){ view, GV_NONE });
  g_object_unref (scopes[0]);
  g_object_unref (scopes[1]);
  return open_wholly (tree);
}

static gint64
read_change (const GvTree *tree, guint32 node)
{
  return (gint64) read_figure (tree, node, GV_ASPECT_CHANGE, NULL).value;
}

static void
a_run_equals_itself (const Case *c, GvTreeKind view)
{
  g_autoptr (GvTree) tree = compare (c, c->scope->profile, c->scope->profile, view);

  g_assert_cmpuint (tree->nodes.len, >, 1);
  for (guint32 node = GV_ROOT; node < tree->nodes.len; node++)
    {
      g_assert_cmpint (read_change (tree, node), ==, 0);
      g_assert_cmpint (gv_tree_get_presence (tree, node), ==, GV_PRESENCE_BOTH);
    }
}

static void
swapping_negates (const Case *c, GvTreeKind view)
{
  g_autoptr (GvTree) tree = compare (c, c->scope->profile, c->other, view);
  g_autoptr (GvTree) swapped = compare (c, c->other, c->scope->profile, view);
  g_autofree guint32 *twins = g_new0 (guint32, tree->nodes.len);

  g_assert_cmpuint (tree->nodes.len, ==, swapped->nodes.len);
  for (guint32 node = GV_ROOT + 1; node < tree->nodes.len; node++)
    {
      const GvNode *info = gv_tree_get_node (tree, node);

      twins[node] = gv_tree_find_child (swapped, twins[info->parent], info->identity);
      g_assert_cmpuint (twins[node], !=, GV_NONE);
      g_assert_cmpint (read_change (tree, node), ==, -read_change (swapped, twins[node]));
    }
}

static void
changes_sum_to_that_of_total (const Case *c, GvTreeKind view)
{
  g_autoptr (GvTree) tree = compare (c, c->scope->profile, c->other, view);
  gint64 sum = 0;

  GV_FOR_EACH_CHILD (child, tree, GV_ROOT)
    sum += read_change (tree, child);
  g_assert_cmpint (sum, ==, c->other_run.total - c->run.total);
  g_assert_cmpint (read_change (tree, GV_ROOT), ==, sum);
}

static void
try_seed (Property property, guint32 seed, Spelling spelling)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) rules = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GvProfile) profile = NULL;
  Case c = { .may_recur = seed % 2 == 1 };

  c.run = simulate (random, c.may_recur);
  c.other_run = simulate (random, c.may_recur);
  for (int function = 0; function < N_FUNCTIONS && seed % 3 > 0; function++)
    if (g_rand_int_range (random, 0, 3) == 0)
      {
        c.hidden |= 1u << function;
        g_ptr_array_add (rules, g_strdup_printf (GV_RULE_FUNCTION "f%d", function));
      }

  profile = load_run (&c.run, spelling);
  c.other = load_run (&c.other_run, spelling);
  c.options.filter.hidden = (GStrv) rules->pdata;
  c.scope = gv_scope_new (profile, &c.options);
  for (GvTreeKind view = GV_TREE_SITES; view <= GV_TREE_TOP_DOWN; view++)
    if (gv_tree_kind_is_available (view, profile))
      {
        if (g_test_verbose ())
          g_test_message ("seed %u, spelling %d, view %d", seed, spelling, view);
        property (&c, view);
      }
  g_object_unref (c.scope);
  g_object_unref (c.other);
}

static void
test_property (gconstpointer property)
{
  guint32 n_seeds = g_test_slow () ? 100 * N_SEEDS : N_SEEDS;

  for (guint32 seed = 0; seed < n_seeds; seed++)
    for (Spelling spelling = 0; spelling < N_SPELLINGS; spelling++)
      try_seed (*(const Property *) property, seed, spelling);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    Property property;
  } properties[] = {
    { "/properties/self-costs-sum-to-total", self_costs_sum_to_total },
    { "/properties/parents-hold-their-children", parents_hold_their_children },
    { "/properties/unmarked-figures-are-exact", unmarked_figures_are_exact },
    { "/properties/nodes-hold-their-stacks", nodes_hold_their_stacks },
    { "/properties/a-stack-counts-once-for-each-edge", a_stack_counts_once_for_each_edge },
    { "/properties/a-run-equals-itself", a_run_equals_itself },
    { "/properties/swapping-negates", swapping_negates },
    { "/properties/changes-sum-to-that-of-total", changes_sum_to_that_of_total },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    g_test_add_data_func (properties[i].path, &properties[i].property, test_property);
  return g_test_run ();
}
