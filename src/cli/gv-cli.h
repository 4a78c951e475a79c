/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the commands of grindview-cli share. */

#pragma once

#include "analysis/tree/gv-column.h"
#include "export/gv-report.h"

#include <gio/gio.h>

typedef enum
{
  GV_EXIT_DONE = 0,
  GV_EXIT_FILE = 1,
  GV_EXIT_USAGE = 2,
  GV_EXIT_OVER_BUDGET = 3,
} GvExitStatus;

typedef enum
{
  GV_COMMAND_SUMMARY = 1 << 0,
  GV_COMMAND_TABLE = 1 << 1,
  GV_COMMAND_DIFF = 1 << 2,
  GV_COMMAND_EXPORT = 1 << 3,
} GvCommandKind;

/* Options as they were typed; NULL if not given. A mistake in them is a G_OPTION_ERROR. */
typedef struct
{
  GStrv paths;
  gboolean my_code;
  GStrv hide;
  char *output;
  char *format_name;
  char *view;
  char *sort;
  char *limit;
  char *snapshot;
  char *preset;
  char *search;
  char *group;
  GStrv budgets;
  gboolean as_given;
  char *min_cost;
  char *depth;
  gboolean documentation;
  char *before;
  gboolean bottom_up;

  GvTextFormat format;
  GPtrArray *files; /* those read so far */
  gboolean takes_whole_runs;
  GvComparisonFacts comparison;
  gboolean is_over_budget;
} GvCli;

gboolean gv_cli_parse (GvCli *self, GvCommandKind kind, const char *usage, const char *summary,
                       const char *examples, GStrv *arguments, GError **error);
void gv_cli_clear (GvCli *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvCli, gv_cli_clear)

gboolean gv_cli_fail_usage (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A line on standard error. */
void gv_cli_say (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* The index of @value in @choices, or @fallback if it is NULL. Returns -1 on error. */
int gv_cli_choose (const char *option, const char *value, const char *const *choices, int fallback,
                   GError **error);

/* Reads “5”, “0.5” or “5%”. */
gboolean gv_cli_parse_percent (const char *option, const char *text, double *percent, GError **error);

/* These say their warnings. The pair is loaded side by side, and checked for being comparable. */
GvProfile *gv_cli_load (GvCli *self, char *const *paths, guint n_paths, GError **error);
gboolean gv_cli_load_pair (GvCli *self, char *before, char *const *after, guint n_after,
                           GvProfile *profiles[2], GError **error);

/* With @before, the two are matched; otherwise scopes[0] is NULL. */
gboolean gv_cli_make_scopes (GvCli *self, GvProfile *before, GvProfile *profile, GvScope *scopes[2],
                             GError **error);

const GvMetric *gv_cli_find_metric (const GvProfile *profile, const char *id, GError **error);

/* The index that --snapshot names; GV_NONE if it was not given. */
gboolean gv_cli_find_snapshot (GvCli *self, const GvProfile *profile, guint32 *snapshot, GError **error);

/* To --output, or to standard output. Takes @contents. */
gboolean gv_cli_write (GvCli *self, GBytes *contents, GError **error);

gboolean gv_cli_run_summary (GvCli *self, GError **error);
gboolean gv_cli_run_table (GvCli *self, GError **error);
gboolean gv_cli_run_diff (GvCli *self, GError **error);
gboolean gv_cli_run_export (GvCli *self, GError **error);
