/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The steps that judge a profile's functions. Each uses what the steps before it found. */

#pragma once

#include "analysis/ownership/gv-program.h"

typedef enum
{
  GV_VERDICT_OPEN, /* nothing tells, so it counts as the user's */
  GV_VERDICT_OWN,
  GV_VERDICT_RUNTIME,
  GV_VERDICT_LIBRARY,
} GvVerdict;

typedef enum
{
  GV_NAME_READ = 1 << 0,
  GV_NAME_RUNTIME = 1 << 1,
  GV_NAME_PLAIN = 1 << 2, /* as a C function has it */
  GV_NAME_CXX = 1 << 3,
} GvNameTraits;

typedef struct
{
  guint32 traits;
  guint32 namespace; /* the outermost namespace, class or crate; GV_NONE if it has none */
} GvNameFacts;

typedef struct
{
  const GvProfile *profile;
  GvProgram program;
  guint8 *verdicts;        /* for each function */
  guint8 *file_verdicts;   /* for each string that is a source, by its path alone */
  guint8 *object_verdicts; /* likewise */
  GvNameFacts *names;      /* for each string; use gv_verdicts_read_name() */
  GvStrings *namespaces;
} GvVerdicts;

void gv_verdicts_init (GvVerdicts *self, const GvProfile *profile);
void gv_verdicts_clear (GvVerdicts *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvVerdicts, gv_verdicts_clear)

GvNameFacts gv_verdicts_read_name (GvVerdicts *self, guint32 function);
char *gv_verdicts_dup_qualified_name (const GvVerdicts *self, guint32 function);

/* By the name alone, which a program may have taken for a function of its own. */
gboolean gv_verdicts_has_c_library_name (GvVerdicts *self, guint32 function);

/* The steps, in their order. */
void gv_judge_by_paths (GvVerdicts *self);
void gv_judge_by_namespaces (GvVerdicts *self);
void gv_judge_by_addresses (GvVerdicts *self);
void gv_judge_inlined_frames (GvVerdicts *self);
void gv_judge_by_callers (GvVerdicts *self);

/* Whether hiding libraries would leave one row with nearly everything, and showing them would tell more. */
gboolean gv_is_thin_program (const GvVerdicts *self);

static inline gboolean
gv_verdict_is_foreign (GvVerdict verdict)
{
  return verdict == GV_VERDICT_RUNTIME || verdict == GV_VERDICT_LIBRARY;
}

static inline const char *
gv_verdicts_get_file (const GvVerdicts *self, guint32 function)
{
  return gv_profile_get_string (self->profile, gv_profile_get_function (self->profile, function)->file);
}
