/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From the paths that were typed to profiles, with a word on what was read and what was not. */

#include "config.h"

#include "cli/gv-cli.h"

#include "analysis/compare/gv-comparison.h"
#include "formats/gv-load.h"
#include "formats/gv-siblings.h"

#include <glib/gi18n.h>

#define MAX_NAMED_FILES 20

typedef struct
{
  GFile **files;
  guint n_files;
  gboolean takes_whole_run;

  GvProfile *profile;
  GPtrArray *taken; /* NULL unless the whole run was looked for */
  guint n_left_out;
  GError *error;
} Load;

static void
load_clear (Load *load)
{
  g_free (load->files);
  g_clear_pointer (&load->taken, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Load, load_clear)

static Load
prepare (GvCli *self, char *const *paths, guint n_paths)
{
  Load load = { g_new0 (GFile *, n_paths), n_paths };

  for (guint i = 0; i < n_paths; i++)
    if (!g_str_equal (paths[i], "-"))
      g_ptr_array_add (self->files, load.files[i] = g_file_new_for_path (paths[i]));
    else /* It may be redirected from a file, which --output must not replace. */
      g_ptr_array_add (self->files, g_file_new_for_path ("/dev/stdin"));
  return load;
}

static gpointer
run_load (gpointer data)
{
  Load *load = data;

  if (load->takes_whole_run)
    load->profile = gv_load_whole_run (load->files, load->n_files, &load->taken, NULL, NULL, &load->error);
  else if ((load->profile = gv_load_files (load->files, load->n_files, NULL, NULL, &load->error)) != NULL)
    load->n_left_out = gv_count_other_run_files (load->files, load->n_files, NULL);
  return NULL;
}

static GStrv
list_names (const Load *load)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  GFile *const *files = load->taken != NULL ? (GFile *const *) load->taken->pdata : load->files;

  for (guint i = 0; i < (load->taken != NULL ? load->taken->len : load->n_files); i++)
    {
      g_autofree char *name = gv_file_dup_display_name (files[i]);

      g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

static void
say_files_taken (const Load *load, const char *given)
{
  g_auto (GStrv) names = list_names (load);
  guint count = g_strv_length (names);
  g_autoptr (GString) list = g_string_new (names[0]);

  if (count == 1 && g_str_equal (names[0], given))
    return;

  for (guint i = 1; i < count; i++)
    if (i < MAX_NAMED_FILES || i + 1 == count)
      g_string_append_printf (list, i > MAX_NAMED_FILES ? " … %s" : ", %s", names[i]);
  gv_cli_say (ngettext ("%s: read %u file of its run: %s", "%s: added up %u files of its run: %s", count),
              given, count, list->str);
}

static GvProfile *
conclude (GvCli *self, Load *load, GError **error)
{
  g_autofree char *name =
      load->n_files == 1 ? gv_file_dup_display_name (load->files[0]) : g_strdup (_("the run"));

  if (load->profile == NULL)
    {
      g_propagate_error (error, load->error);
      return NULL;
    }

  if (load->taken != NULL)
    say_files_taken (load, name);
  for (guint i = 0; load->taken != NULL && i < load->taken->len; i++)
    if (load->taken->pdata[i] != NULL)
      g_ptr_array_add (self->files, g_object_ref (load->taken->pdata[i]));

  for (guint i = 0; i < load->profile->warnings->len; i++)
    gv_cli_say (_("warning: %s: %s"), name, (char *) g_ptr_array_index (load->profile->warnings, i));
  if (load->n_left_out > 0)
    gv_cli_say (
        ngettext (
            "warning: %s: %u more part or thread of this run lies in the same folder, and was not read.",
            "warning: %s: %u more parts or threads of this run lie in the same folder, and were not read.",
            load->n_left_out),
        name, load->n_left_out);
  return load->profile;
}

GvProfile *
gv_cli_load (GvCli *self, char *const *paths, guint n_paths, GError **error)
{
  g_auto (Load) load = prepare (self, paths, n_paths);

  run_load (&load);
  return conclude (self, &load, error);
}

gboolean
gv_cli_load_pair (GvCli *self, char *before, char *const *after, guint n_after, GvProfile *profiles[2],
                  GError **error)
{
  g_auto (Load) earlier = prepare (self, &before, 1);
  g_auto (Load) later = prepare (self, after, n_after);
  GThread *thread;

  if (earlier.files[0] == NULL && later.files[0] == NULL)
    return gv_cli_fail_usage (error, _("Only one of the runs can come from standard input."));

  earlier.takes_whole_run = later.takes_whole_run =
      self->takes_whole_runs && !gv_files_share_run (earlier.files[0], later.files[0], NULL);
  thread = g_thread_new ("load", run_load, &earlier);
  run_load (&later);
  g_thread_join (thread);

  profiles[0] = conclude (self, &earlier, error);
  profiles[1] = conclude (self, &later, profiles[0] != NULL ? error : NULL);
  self->comparison.files[0] = list_names (&earlier);
  self->comparison.files[1] = list_names (&later);
  return profiles[0] != NULL && profiles[1] != NULL && gv_comparison_check (profiles[0], profiles[1], error);
}
