/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The summary of one run, and the comparison of two. */

#pragma once

#include "export/gv-table-export.h"
#include "query/gv-result.h"

GBytes *gv_report_summary (const GvResult *result, GvTextFormat format);

/* The totals of both sides of a comparison, the GvBudget that were checked if not NULL, then @table. */
void gv_report_comparison (const GvTableExport *table, GvRun *const runs[2], GPtrArray *budgets,
                           GvTextFormat format, GString *out);
