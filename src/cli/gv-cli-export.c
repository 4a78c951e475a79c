/* The command that writes pictures and filtered profiles. */

#include "config.h"

#include "cli/gv-cli.h"

#include "analysis/gv-comparison.h"
#include "export/gv-picture.h"

#include <glib/gi18n.h>

typedef struct
{
  GvCli *cli;
  GvPictureFormat format;
  GvProfile *profiles[2]; /* the first is NULL unless there is a run before */
  GvScope *scopes[2];
  const GvMetric *metric;
  guint32 snapshot;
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
  GvTreeOptions options = { self->cli->bottom_up ? GV_VIEW_BOTTOM_UP : GV_VIEW_TOP_DOWN, self->snapshot };
  g_autoptr (GvTree) tree = NULL;

  if (!gv_profile_has_callers (self->profiles[1]))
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
  if (!gv_profile_has_timeline (self->profiles[1]))
    {
      gv_cli_fail_usage (error, _("This profile has no timeline. Record with --tool=massif."));
      return NULL;
    }
  return gv_picture_of_heap (self->format, self->scopes[1], self->profiles[0], 0, 0, error);
}

static const char *const view_names[] = { "flame", "timeline", NULL };

static const struct
{
  GBytes *(*export) (const Export *self, GError **error);
} views[] = { { export_flame }, { export_timeline } };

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
  if ((export.format = gv_picture_format_for_path (self->output)) == GV_PICTURE_NONE)
    return gv_cli_fail_usage (error, _("The name of a picture must end in .svg, .png or .pdf."));

  return load (&export, error) && gv_cli_write (self, views[view].export(&export, error), error);
}
