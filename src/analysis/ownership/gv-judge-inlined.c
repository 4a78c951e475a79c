/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An inlined frame has lost its namespace, and by default its folder: “allocate (alloc.rs:429)” could be
 * anyone's. It shares its address with the frame that it was inlined into, its host, and its file with
 * functions that were not inlined. Those tell. */

#include "analysis/ownership/gv-verdicts.h"

#include "core/names/gv-known-code.h"

enum
{
  FILE_SEEN = 1 << 0,
  FILE_HAS_COMMON_NAME = 1 << 1,
  FILE_HAS_OWN_HOSTS = 1 << 2,
  FILE_HAS_LIBRARY_HOSTS = 1 << 3,
};

enum
{
  IS_HOST = 1 << 0,
  LEADS_TO_ALLOCATOR = 1 << 1, /* with nothing but foreign code, or files of common names, on the way */
  IN_OWN_HOST = 1 << 2,
  IN_RUNTIME_HOST = 1 << 3,
  IN_LIBRARY_HOST = 1 << 4,
};

typedef struct
{
  GvVerdicts *verdicts;
  guint8 *files;     /* by string */
  guint8 *functions; /* how each was met in the stacks */
} Survey;

static guint8 *
get_file (Survey *self, guint32 function)
{
  guint32 file = gv_profile_get_function (self->verdicts->profile, function)->file;

  if (!(self->files[file] & FILE_SEEN))
    self->files[file] |=
        FILE_SEEN | (gv_is_known (GV_KNOWN_COMMON_FILE_NAME, gv_verdicts_get_file (self->verdicts, function))
                         ? FILE_HAS_COMMON_NAME
                         : 0);
  return &self->files[file];
}

static void
survey_stack (Survey *self, GvSpan span)
{
  const GvProfile *profile = self->verdicts->profile;
  const guint32 *stack = profile->stacks.frames.data + span.start;
  const GvFrame *frames = profile->frames.data;
  const guint8 *verdicts = self->verdicts->verdicts;
  const GvFrame *host = NULL;

  for (guint32 i = span.length; i-- > 0;)
    {
      const GvFrame *frame = &frames[stack[i]];

      if (host == NULL || host->address != frame->address || frame->address == 0 || host == frame)
        self->functions[(host = frame)->function] |= IS_HOST;
      else
        self->functions[frame->function] |= verdicts[host->function] == GV_VERDICT_RUNTIME   ? IN_RUNTIME_HOST
                                            : verdicts[host->function] == GV_VERDICT_LIBRARY ? IN_LIBRARY_HOST
                                                                                             : IN_OWN_HOST;
    }

  for (guint32 i = 0; i + 1 < span.length; i++)
    {
      guint32 function = frames[stack[i]].function;

      if (gv_verdict_is_foreign (verdicts[function]))
        continue;
      if (frames[stack[i]].address != frames[stack[i + 1]].address ||
          !(*get_file (self, function) & FILE_HAS_COMMON_NAME))
        break;
      self->functions[function] |= LEADS_TO_ALLOCATOR;
    }
}

static GvVerdict
judge (Survey *self, guint32 function)
{
  guint met = self->functions[function];
  guint file = *get_file (self, function);
  guint hosts = file & (FILE_HAS_OWN_HOSTS | FILE_HAS_LIBRARY_HOSTS);

  if ((file & FILE_HAS_COMMON_NAME) && (met & (LEADS_TO_ALLOCATOR | IN_RUNTIME_HOST)))
    return GV_VERDICT_RUNTIME;
  if (hosts == FILE_HAS_OWN_HOSTS)
    return GV_VERDICT_OPEN;
  if (hosts == FILE_HAS_LIBRARY_HOSTS || (met & (IN_OWN_HOST | IN_LIBRARY_HOST)) == IN_LIBRARY_HOST)
    return GV_VERDICT_LIBRARY;

  /* The C++ library's headers are known by name, so any other was the user's. Rust's has too many files. */
  if (!(met & IN_OWN_HOST) && g_str_has_suffix (gv_verdicts_get_file (self->verdicts, function), ".rs"))
    return GV_VERDICT_RUNTIME;
  return GV_VERDICT_OPEN;
}

static gboolean
is_undecided (GvVerdicts *self, guint32 function)
{
  return self->verdicts[function] == GV_VERDICT_OPEN &&
         gv_profile_get_function (self->profile, function)->file != 0 &&
         gv_verdicts_read_name (self, function).namespace == GV_NONE;
}

void
gv_judge_inlined_frames (GvVerdicts *self)
{
  const GvProfile *profile = self->profile;
  g_autofree guint8 *files = g_new0 (guint8, gv_strings_get_count (profile->strings));
  g_autofree guint8 *functions = g_new0 (guint8, profile->functions.len);
  Survey survey = { self, files, functions };
  gboolean any = FALSE;

  for (guint32 i = 0; i < profile->functions.len && !any; i++)
    any = is_undecided (self, i);
  for (gsize entry = 0; any && entry < profile->stacks.entries.len; entry++)
    survey_stack (&survey, profile->stacks.entries.data[entry]);

  for (guint32 i = 0; i < profile->functions.len; i++)
    if ((functions[i] & IS_HOST) && self->verdicts[i] != GV_VERDICT_RUNTIME)
      *get_file (&survey, i) |=
          self->verdicts[i] == GV_VERDICT_LIBRARY ? FILE_HAS_LIBRARY_HOSTS : FILE_HAS_OWN_HOSTS;

  for (guint32 i = 0; i < profile->functions.len; i++)
    if (functions[i] != 0 && !(functions[i] & IS_HOST) && is_undecided (self, i))
      self->verdicts[i] = judge (&survey, i);
}
