/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The summary of one run, and the comparison of two. */

#pragma once

#include "export/gv-table-export.h"

/* The findings are those of @own_code, which hides system code. */
void gv_report_summary (GvScope *own_code, GvTextFormat format, GString *out);

/* What the report of a comparison says beside its figures. */
typedef struct
{
  GPtrArray *budgets; /* GvBudget, checked */
  GStrv files[2];     /* those that were added up for each side */
} GvComparisonFacts;

/* The totals of both sides of a comparison, then @table. */
void gv_report_comparison (const GvTableExport *table, const GvComparisonFacts *facts, GvTextFormat format,
                           GString *out);
