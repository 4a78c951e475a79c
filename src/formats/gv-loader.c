/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/gv-loader.h"

#include "formats/input/gv-scan.h"

#include <glib/gi18n.h>

#define FIRST_HEAD_BYTES 512
#define MAX_HEAD_BYTES (2 * GV_MAX_LINE_BYTES)

G_DEFINE_ABSTRACT_TYPE (GvLoader, gv_loader, G_TYPE_OBJECT)

static void
gv_loader_class_init (GvLoaderClass *klass)
{
}

static void
gv_loader_init (GvLoader *self)
{
}

static void
skip_preamble (GvInput *input)
{
  gv_input_fill (input, 3);
  if (g_str_has_prefix (input->cursor, "\xef\xbb\xbf"))
    input->cursor += 3;

  input->line = 1;
  gv_input_skip_space (input, 1);
}

static GType
recognize (GvText head, gboolean is_all)
{
  const GType types[] = { GV_TYPE_DHAT_LOADER, GV_TYPE_MASSIF_LOADER, GV_TYPE_CALLGRIND_LOADER };
  const char *earliest = NULL;
  GType chosen = G_TYPE_INVALID;

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (GvLoaderClass) klass = g_type_class_ref (types[i]);
      const char *sign = klass->recognize (head, is_all);

      if (sign != NULL && (earliest == NULL || sign < earliest))
        {
          earliest = sign;
          chosen = types[i];
        }
    }
  return chosen;
}

static gboolean
is_binary (GvText head)
{
  return memchr (head.start, '\0', MIN (gv_text_get_length (head), FIRST_HEAD_BYTES)) != NULL;
}

static const char *
explain_other_content (GvText head)
{
  GvText rest = head;

  if (gv_text_skip (&rest, "\xff\xfe") || gv_text_skip (&rest, "\xfe\xff"))
    return _("This file is UTF-16 text. Save it as UTF-8, or open the profile as it was first written.");
  if (gv_text_skip (&rest, "\177ELF"))
    return _("This is a program, not a profile. Run it under Valgrind with --tool=dhat, --tool=massif or --tool=callgrind, and open the file that this writes.");
  if (gv_text_skip (&rest, "PK\003\004") ||
      (is_binary (head) && gv_text_get_length (head) > 262 && g_str_has_prefix (head.start + 257, "ustar")))
    return _("This is an archive, not a profile. Extract it and open the profile inside.");
  if (is_binary (head))
    return _("This is a binary file, not a profile. Open a file written by DHAT, Massif, Callgrind or Cachegrind.");
  if (gv_text_find_line (head, "ms_print arguments:") != NULL)
    return _("This is a report by ms_print, not a profile. Open the profile that it was made from, named like massif.out.PID.");
  if (gv_text_find_line (head, "Events recorded:") != NULL)
    return gv_text_find_line (head, "Profile data file") != NULL
        ? _("This is a report by callgrind_annotate, not a profile. Open the profile that it was made from, named like callgrind.out.PID.")
        : _("This is a report by cg_annotate, not a profile. Open the profile that it was made from, named like cachegrind.out.PID.");
  if (gv_text_contains (head, "Memcheck, a memory error detector") ||
      gv_text_contains (head, "<protocoltool>memcheck"))
    return _("This is a Memcheck log, not a profile. To browse its leaks, run Valgrind again with --xtree-leak=yes and open the xtleak.kcg file that this writes.");
  if (gv_text_skip (&rest, "==") && gv_is_digit (*rest.start))
    return _("This is a log of Valgrind’s messages, such as Memcheck writes, not a profile. Open the file named like dhat.out.PID, massif.out.PID or callgrind.out.PID.");
  if (gv_text_contains (head, "\r") && !gv_text_contains (head, "\n"))
    return _("The lines of this file end in carriage returns alone. Save it with Unix or Windows line ends.");
  if (gv_text_skip (&rest, "desc:") || gv_text_skip (&rest, "cmd:") || gv_text_skip (&rest, "version:"))
    return _("The file starts like a profile, but has no “events:” line and no snapshot. It may be cut short; record it again.");
  return _("This is not a DHAT, Massif, Callgrind or Cachegrind profile. Open a file named like dhat.out.PID, massif.out.PID or callgrind.out.PID.");
}

GType
gv_loader_choose (GvInput *input, GError **error)
{
  GvText head;

  skip_preamble (input);

  /* The recorded command comes before any sign of the format, and can be huge. */
  for (gsize wanted = FIRST_HEAD_BYTES;; wanted = 2 * gv_text_get_length (head))
    {
      gboolean is_all;
      GType type;

      gv_input_fill (input, wanted);
      head = (GvText){ input->cursor, input->end };
      is_all = input->at_end || is_binary (head) || gv_text_get_length (head) >= MAX_HEAD_BYTES;
      if ((type = recognize (head, is_all)) != G_TYPE_INVALID)
        return type;
      if (is_all)
        break;
    }

  input->line = 0;
  if (input->is_cut)
    gv_fail (error, GV_ERROR_MALFORMED,
             _("The compressed data is cut short before any figures. Copy or compress the profile again."));
  else if (head.start == head.end)
    gv_fail (error, GV_ERROR_EMPTY,
             _("The file is empty. Valgrind writes a profile when the program ends, so let it finish. If threads or parts were kept apart, open the files whose names end in their numbers."));
  else if (!is_binary (head) && gv_text_get_length (head) > GV_MAX_LINE_BYTES &&
           memchr (head.end - GV_MAX_LINE_BYTES / 2, '\n', GV_MAX_LINE_BYTES / 2) == NULL)
    gv_fail_too_long (error);
  else
    gv_fail (error, GV_ERROR_NOT_A_PROFILE, "%s", explain_other_content (head));
  return G_TYPE_INVALID;
}
