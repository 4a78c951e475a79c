/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "source/gv-disassembly.h"

#include "core/names/gv-name.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

/* Across a wider gap, such as that to a function's cold part, it is quicker to start objdump again. */
#define MAX_GAP_BYTES 16384
#define MAX_INSTRUCTION_BYTES 16
#define MAX_TEXT_CHARACTERS 160

/* Hand-written code may jump into the middle of an instruction, as over a lock prefix. */
#define POSITIONS_PER_STRAY_ADDRESS 50

static void
clear_instruction (gpointer data)
{
  g_free (((GvInstruction *) data)->text);
}

/* “    11a9:\tmov    %rdi,%rax” */
static void
read_instruction (GArray *instructions, char *line, guint64 first, guint64 last)
{
  char *end;
  GvInstruction instruction = { g_ascii_strtoull (line, &end, 16) };

  if (end == line || !g_str_has_prefix (end, ":\t") || instruction.address < first ||
      instruction.address > last)
    return;
  if (instructions->len > 0 &&
      instruction.address <= g_array_index (instructions, GvInstruction, instructions->len - 1).address)
    return;

  instruction.text = gv_text_abridge (g_strchomp (g_strdelimit (end + 2, "\t", ' ')), MAX_TEXT_CHARACTERS);
  g_array_append_val (instructions, instruction);
}

/* The alarm outlives the exec, so objdump ends in time even if we are gone by then. */
static void
set_alarm (gpointer seconds)
{
  alarm (GPOINTER_TO_UINT (seconds));
}

static GSubprocess *
start_objdump (const char *path, guint64 first, guint64 last, guint seconds, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *start = g_strdup_printf ("--start-address=%#" G_GINT64_MODIFIER "x", first);
  g_autofree char *stop =
      g_strdup_printf ("--stop-address=%#" G_GINT64_MODIFIER "x", last + MAX_INSTRUCTION_BYTES);
  GSubprocess *process;

  /* Looking at a profile must not cause downloads. */
  g_subprocess_launcher_unsetenv (launcher, "DEBUGINFOD_URLS");
  g_subprocess_launcher_set_child_setup (launcher, set_alarm, GUINT_TO_POINTER (seconds), NULL);
  process = g_subprocess_launcher_spawn (launcher, NULL, "objdump", "--disassemble", "--disassemble-zeroes",
                                         "--demangle", "--no-show-raw-insn", start, stop, path, NULL);
  if (process == NULL)
    gv_fail (error, GV_ERROR_UNAVAILABLE,
             _("Install objdump, from the binutils package, to see the instructions."));
  return process;
}

static gboolean
add_range (GArray *instructions, const char *path, guint64 first, guint64 last, guint seconds,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (GSubprocess) process = start_objdump (path, first, last, seconds, error);
  g_autoptr (GBytes) output = NULL;
  g_autofree char *name = gv_path_dup_place (path, 0);
  g_autofree char *text = NULL;
  char *rest = NULL;

  if (process == NULL)
    return FALSE;
  if (!g_subprocess_communicate (process, NULL, cancellable, &output, NULL, error))
    {
      g_subprocess_force_exit (process);
      return FALSE;
    }
  if (g_subprocess_get_if_signaled (process) && g_subprocess_get_term_sig (process) == SIGALRM)
    return gv_fail (error, GV_ERROR_UNAVAILABLE, _("objdump took too long to read “%s”."), name);
  if (!g_subprocess_get_successful (process))
    return gv_fail (error, GV_ERROR_MISMATCH, _("objdump cannot read “%s”."), name);

  rest = text = g_strndup (g_bytes_get_data (output, NULL), g_bytes_get_size (output));
  while (rest != NULL)
    read_instruction (instructions, strsep (&rest, "\n"), first, last);
  return TRUE;
}

/* In another build, the recorded addresses soon fall inside instructions or outside the code. */
static gboolean
fits (const GArray *instructions, const GvPositionCost *positions, gsize n_positions)
{
  gsize n_stray = 0;
  guint next = 0;

  for (gsize i = 0; i < n_positions; i++)
    {
      while (next < instructions->len &&
             g_array_index (instructions, GvInstruction, next).address < positions[i].key)
        next++;
      n_stray += next == instructions->len ||
                 g_array_index (instructions, GvInstruction, next).address != positions[i].key;
    }
  return n_stray <= n_positions / POSITIONS_PER_STRAY_ADDRESS;
}

GArray *
gv_disassemble (const char *path, const GvPositionCost *positions, gsize n_positions, guint seconds,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) instructions = g_array_new (FALSE, FALSE, sizeof (GvInstruction));
  g_autofree char *name = gv_path_dup_place (path, 0);
  gsize first = 0;

  g_array_set_clear_func (instructions, clear_instruction);
  for (gsize i = 0; i < n_positions; i++)
    {
      if (i + 1 < n_positions && positions[i + 1].key - positions[i].key <= MAX_GAP_BYTES)
        continue;
      if (!add_range (instructions, path, positions[first].key, positions[i].key, seconds, cancellable,
                      error))
        return NULL;
      first = i + 1;
    }

  if (!fits (instructions, positions, n_positions))
    {
      gv_fail (error, GV_ERROR_MISMATCH,
               _("The “%s” that was found is not the build that was profiled."), name);
      return NULL;
    }
  return g_steal_pointer (&instructions);
}
