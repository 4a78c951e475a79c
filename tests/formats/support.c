/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support.h"

GBytes *
read_fixture (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data", name, NULL);
  g_autoptr (GError) error = NULL;
  char *bytes;
  gsize length;

  g_file_get_contents (path, &bytes, &length, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (bytes, length);
}

GvProfile *
try_load (const void *bytes, gsize length, GError **error)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (bytes, (gssize) length, NULL);

  return gv_load_stream (stream, "input", NULL, error);
}

GvProfile *
load_text (const char *text)
{
  g_autoptr (GError) error = NULL;
  GvProfile *profile = try_load (text, strlen (text), &error);

  g_assert_no_error (error);
  return profile;
}

GvProfile *
load_fixture (const char *name)
{
  g_autoptr (GBytes) bytes = read_fixture (name);

  return load_text (g_bytes_get_data (bytes, NULL));
}

static void
append_costs (GString *text, const GvProfile *profile, const GvCost *costs)
{
  for (guint i = 0; i < profile->n_columns; i++)
    {
      g_string_append_c (text, ' ');
      gv_figure_append_plain (text,
                              gv_figure_exact (gv_cost_to_value (costs[i], profile->has_negative_costs)));
    }
  g_string_append_c (text, '\n');
}

static void
append_function (GString *text, const GvProfile *profile, guint32 function)
{
  const GvFunction *info = gv_profile_get_function (profile, function);
  g_autofree char *name = gv_profile_dup_function_name (profile, function);

  g_string_append_printf (text, "%s%s[%s|%s]", name, (info->flags & GV_FUNCTION_NESTED) ? "+" : "",
                          gv_profile_get_string (profile, info->file),
                          gv_profile_get_string (profile, info->object));
}

static void
append_record (GString *text, const GvProfile *profile, const GvRecord *record)
{
  const GvPosition *position = &record->position;

  append_function (text, profile, position->function);
  g_string_append_printf (text, " %s:%u@%" G_GINT64_MODIFIER "x",
                          gv_profile_get_string (profile, position->file), position->line, position->address);
  if (position->kind == GV_RECORD_CALL)
    append_function (g_string_append (text, " calls "), profile,
                     profile->calls.callee_of_target[position->target]);
  else if (position->kind != GV_RECORD_SELF)
    g_string_append_printf (text, " jumps %s", gv_profile_get_string (profile, position->target));
  if (position->kind != GV_RECORD_SELF)
    g_string_append_printf (text, ":%u@%" G_GINT64_MODIFIER "x %" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT,
                            position->target_line, position->target_address, record->count, record->executed);
  append_costs (text, profile, record->costs);
}

static void
append_entry (GString *text, const GvProfile *profile, guint32 entry)
{
  GvSpan stack = profile->stacks.entries.data[entry];

  for (guint32 i = 0; i < stack.length; i++)
    {
      GvFrame frame = profile->frames.data[profile->stacks.frames.data[stack.start + i]];

      append_function (g_string_append (text, i > 0 ? " < " : ""), profile, frame.function);
      g_string_append_printf (text, ":%u", frame.line);
    }
  append_costs (text, profile, gv_profile_get_entry_costs (profile, entry));
}

char *
list_costs (const GvProfile *profile)
{
  GString *text = g_string_new (NULL);
  GvPositionIter iter;

  for (gsize block = 0; block < profile->calls.positions.blocks.len; block++)
    for (gv_position_iter_init (&iter, &profile->calls.positions, block, profile->n_columns);
         gv_position_iter_next (&iter);)
      append_record (text, profile, &iter.record);
  for (guint32 entry = 0; entry < profile->stacks.entries.len; entry++)
    append_entry (text, profile, entry);
  return g_string_free (text, FALSE);
}

char *
describe (const GvProfile *profile)
{
  g_autofree char *costs = list_costs (profile);
  GString *text = g_string_new (costs);
  GvCost totals[GV_MAX_COLUMNS];

  g_string_append_printf (text, "%s of %s, complete: %d, warnings: %u, parts: %zu, totals:", profile->kind,
                          profile->command, profile->is_complete, profile->warnings->len,
                          profile->calls.parts.len);
  gv_profile_sum_costs (profile, gv_profile_get_stack_set (profile, GV_NONE), NULL, totals);
  append_costs (text, profile, totals);

  for (gsize i = 0; i < profile->timeline.snapshots.len; i++)
    {
      const GvSnapshot *snapshot = &profile->timeline.snapshots.data[i];

      gv_figure_append_plain (text, gv_figure_real (snapshot->time));
      gv_figure_append_plain (g_string_append (text, ": "),
                              gv_figure_exact (gv_snapshot_get_total (snapshot)));
      g_string_append_c (text, '\n');
    }
  for (gsize i = 0; i < profile->stacks.access_runs.len; i++)
    g_string_append_printf (text, "%u×%u ", profile->stacks.access_runs.data[i].count,
                            profile->stacks.access_runs.data[i].repeat);
  return g_string_free (text, FALSE);
}
