/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The command that writes pictures and filtered profiles. */

#include "config.h"

#include "cli/gv-cli.h"

#include "analysis/compare/gv-comparison.h"
#include "export/gv-callgrind-writer.h"
#include "export/gv-graph-export.h"
#include "export/gv-picture.h"

#include <glib/gi18n.h>

#define DEFAULT_MIN_COST 1

typedef struct
{
  GvCli *cli;
  GvPictureFormat format;
  GvProfile *profiles[2]; /* the first is NULL unless there is a run before */
  GvScope *scopes[2];
  const GvMetric *metric;
  guint32 snapshot;
  GvGraphOptions graph;
} Export;

static void
export_clear (Export *export)
{
  for (int side = 0; side < 2; side++)
    {
      g_clear_object (&export->profiles[side]);
      g_clear_object (&export->scopes[side]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Export, export_clear)

static GBytes *
export_flame (const Export *self, GError **error)
{
  GvTreeOptions options = { self->cli->bottom_up ? GV_TREE_BOTTOM_UP : GV_TREE_TOP_DOWN, self->snapshot };
  g_autoptr (GvTree) tree = NULL;

  if (!gv_profile_has (self->profiles[1], GV_HAS_CALLERS))
    {
      gv_cli_fail_usage (
          error, _("This profile holds no calls, so it has no flame graph. Record with --tool=callgrind."));
      return NULL;
    }

  tree = self->scopes[0] != NULL ? gv_comparison_tree_new (self->scopes, GV_NONE, &options)
                                 : gv_tree_new (self->scopes[1], &options);
  return gv_picture_of_flame (self->format, tree, self->metric, GV_ROOT, error);
}

static GBytes *
export_timeline (const Export *self, GError **error)
{
  if (!gv_profile_has (self->profiles[1], GV_HAS_TIMELINE))
    {
      gv_cli_fail_usage (error, _("This profile has no timeline. Record with --tool=massif."));
      return NULL;
    }
  return gv_picture_of_heap (self->format, self->scopes[1], self->profiles[0], 0, 0, error);
}

static GBytes *
export_graph (const Export *self, GError **error)
{
  GvGraphOptions options = self->graph;

  if (!gv_profile_has (self->profiles[1], GV_HAS_CALLERS))
    {
      gv_cli_fail_usage (
          error, _("This profile holds no calls, so it has no call graph. Record with --tool=callgrind."));
      return NULL;
    }

  options.metric = self->metric;
  options.snapshot = self->snapshot;
  return gv_graph_export (self->scopes[1], &options, self->cli->output, NULL, error);
}

static GBytes *
export_callgrind (const Export *self, GError **error)
{
  return gv_callgrind_write (self->scopes[1], self->snapshot, NULL, error);
}

static gboolean
prepare_picture (Export *self, GError **error)
{
  if ((self->format = gv_picture_format_for_path (self->cli->output)) == GV_PICTURE_NONE)
    return gv_cli_fail_usage (error, _("The name of a picture must end in .svg, .png or .pdf."));
  return TRUE;
}

static gboolean
prepare_graph (Export *self, GError **error)
{
  GvCli *cli = self->cli;
  guint64 depth = 0;

  if (cli->depth != NULL && !g_ascii_string_to_unsigned (cli->depth, 10, 1, G_MAXINT, &depth, NULL))
    return gv_cli_fail_usage (error, _("--depth needs a number from 1 up, not “%s”."), cli->depth);

  cli->my_code |= cli->documentation;
  if (cli->documentation && cli->group == NULL)
    cli->group = g_strdup (gv_grouping_get_ids ()[GV_GROUP_BY_FUNCTION]);
  self->graph = (GvGraphOptions){ .focus = GV_NONE,
                                  .depth = (guint) depth,
                                  .min_cost = cli->my_code ? 0 : DEFAULT_MIN_COST,
                                  .is_documentation = cli->documentation };
  return gv_graph_export_check_path (cli->output, error) &&
         (cli->min_cost == NULL ||
          gv_cli_parse_percent ("--min-cost", cli->min_cost, &self->graph.min_cost, error));
}

typedef enum
{
  VIEW_GRAPH,
  VIEW_FLAME,
  VIEW_TIMELINE,
  VIEW_CALLGRIND,
} View;

static const char *const view_names[] = { "graph", "flame", "timeline", "callgrind", NULL };

static const struct
{
  gboolean (*prepare) (Export *self, GError **error); /* checks the options before the load; may be NULL */
  GBytes *(*export) (const Export *self, GError **error);
} views[] = {
  [VIEW_GRAPH] = { prepare_graph, export_graph },
  [VIEW_FLAME] = { prepare_picture, export_flame },
  [VIEW_TIMELINE] = { prepare_picture, export_timeline },
  [VIEW_CALLGRIND] = { NULL, export_callgrind },
};

/* An option that the view would ignore is a mistake. */
static gboolean
check_options (const GvCli *cli, View view, GError **error)
{
  const struct
  {
    const char *name;
    gboolean is_misplaced;
  } options[] = {
    { "--min-cost", cli->min_cost != NULL && view != VIEW_GRAPH },
    { "--depth", cli->depth != NULL && view != VIEW_GRAPH },
    { "--documentation", cli->documentation && view != VIEW_GRAPH },
    { "--bottom-up", cli->bottom_up && view != VIEW_FLAME },
    { "--before", cli->before != NULL && view != VIEW_FLAME && view != VIEW_TIMELINE },
    { "--group", cli->group != NULL && view == VIEW_CALLGRIND },
    { "--metric", cli->sort != NULL && view == VIEW_CALLGRIND },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    if (options[i].is_misplaced)
      return gv_cli_fail_usage (error, _("%s does not apply to --view=%s."), options[i].name,
                                          view_names[view]);
  return TRUE;
}

static gboolean
load (Export *self, GError **error)
{
  GvCli *cli = self->cli;

  if (cli->before != NULL
          ? !gv_cli_load_pair (cli, cli->before, cli->paths, g_strv_length (cli->paths), self->profiles,
                               error)
          : (self->profiles[1] = gv_cli_load (cli, cli->paths, g_strv_length (cli->paths), error)) == NULL)
    return FALSE;

  if (cli->sort != NULL)
    self->metric = gv_cli_find_metric (self->profiles[1], cli->sort, error);
  else
    self->metric = cli->before != NULL
                       ? gv_comparison_get_default_metric (self->profiles[0], self->profiles[1])
                       : self->profiles[1]->default_metric;

  return self->metric != NULL && gv_cli_find_snapshot (cli, self->profiles[1], &self->snapshot, error) &&
         gv_cli_make_scopes (cli, self->profiles[0], self->profiles[1], self->scopes, error);
}

gboolean
gv_cli_run_export (GvCli *self, GError **error)
{
  g_auto (Export) export = { self };
  int view;

  if (self->view == NULL || self->output == NULL)
    return gv_cli_fail_usage (error, _("Say what to export with --view, and where to with --output."));
  if ((view = gv_cli_choose ("--view", self->view, view_names, 0, error)) < 0)
    return FALSE;
  if (!check_options (self, (View) view, error) ||
      (views[view].prepare != NULL && !views[view].prepare (&export, error)))
    return FALSE;

  return load (&export, error) && gv_cli_write (self, views[view].export(&export, error), error);
}
