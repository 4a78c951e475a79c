/* The few things in a profile that are most worth acting on. None is a valid result. */

#pragma once

#include "analysis/gv-scope.h"

#define GV_MAX_FINDINGS 5

typedef struct
{
  const char *kind;  /* “never-read” */
  const char *title; /* “Never read” */
  char *evidence;
  const char *advice;
  double size; /* in the unit of the profile's findings, for their order */
  guint32 function;
  guint32 line;
  const GvMetric *metric; /* the one that shows it best */
} GvFinding;

/* GvFinding, largest first and one for each site. @scope should hide system code. */
GArray *gv_find_problems (GvScope *scope);

/* For the files that hold the rules. */
void gv_find_block_problems (GvScope *scope, GArray *findings);
