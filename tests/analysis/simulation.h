/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A random run whose whole stacks are known, written as each kind of profile. */

#pragma once

#include "core/gv-profile.h"

#define N_FUNCTIONS 8
#define MAX_DEPTH 7
#define MAX_STACKS 14

typedef enum
{
  AS_DHAT,
  AS_MASSIF,
  AS_CALLGRIND,
  AS_CALLGRIND_WITHOUT_LEVELS,
  N_SPELLINGS
} Spelling;

typedef struct
{
  int functions[MAX_DEPTH]; /* outermost first; function N is called “fN” */
  int depth;
  gint64 cost;
} Stack;

typedef struct
{
  Stack stacks[MAX_STACKS];
  int n_stacks;
  gint64 total;
} Run;

Run simulate (GRand *random, gboolean may_recur);
GvProfile *load_run (const Run *run, Spelling spelling);
