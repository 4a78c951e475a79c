/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the paths that were typed to runs, with a word on what was read and what was not. */

#include "config.h"

#include "cli/gv-cli.h"

#include "formats/gv-load.h"
#include "formats/gv-siblings.h"

#include <glib/gi18n.h>

#define MAX_NAMED_FILES 20

/* Standard input is NULL. */
static GFile **
make_files (char *const *paths, guint n_paths, GPtrArray *owner)
{
  GFile **files = g_new0 (GFile *, n_paths + 1);

  for (guint i = 0; i < n_paths; i++)
    if (!g_str_equal (paths[i], "-"))
      g_ptr_array_add (owner, files[i] = g_file_new_for_path (paths[i]));
  return files;
}

static void
say_what_was_read (const GvRun *run, guint n_given)
{
  g_autofree char *name = n_given == 1 ? gv_file_dup_display_name (run->file) : g_strdup (_("the run"));
  g_autofree char *others = run->is_alone ? NULL : gv_run_dup_file_list (run, MAX_NAMED_FILES + 1);

  if (others != NULL)
    gv_cli_say (
        ngettext ("%s: read %u file of its run: %s", "%s: added up %u files of its run: %s", run->files->len),
        name, run->files->len, others);
  for (guint i = 0; i < run->profile->warnings->len; i++)
    gv_cli_say (_("warning: %s: %s"), name, (char *) g_ptr_array_index (run->profile->warnings, i));
  if (run->n_left_out > 0)
    gv_cli_say (
        ngettext (
            "warning: %s: %u more part or thread of this run lies in the same folder, and was not read.",
            "warning: %s: %u more parts or threads of this run lie in the same folder, and were not read.",
            run->n_left_out),
        name, run->n_left_out);
}

gboolean
gv_cli_load (GvCli *self, char *before, char *const *after, gboolean takes_whole_runs, GError **error)
{
  g_autoptr (GPtrArray) owner = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree GFile **earlier = make_files (&before, before != NULL, owner);
  g_autofree GFile **later = make_files (after, g_strv_length ((char **) after), owner);
  GvRunSource sources[2] = { { earlier, before != NULL }, { later, g_strv_length ((char **) after) } };
  gboolean succeeded;

  if (before != NULL && earlier[0] == NULL && later[0] == NULL)
    return gv_refuse (error, _("Only one of the runs can come from standard input."));

  sources[GV_BEFORE].is_alone = sources[GV_AFTER].is_alone =
      !takes_whole_runs || gv_files_share_run (earlier[0], later[0], NULL);
  succeeded = gv_runs_load (sources, self->runs, NULL, error);
  for (GvSide side = GV_BEFORE; side <= GV_AFTER; side++)
    if (self->runs[side] != NULL)
      say_what_was_read (self->runs[side], sources[side].n_files);
  return succeeded;
}
