/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The libFuzzer target for one loader. The program's name says which: “fuzz-dhat”. */

#include "exercise.h"

#include <string.h>

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *bytes, size_t length);

static const char *format;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  format = strrchr ((*argv)[0], '-') + 1;
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *bytes, size_t length)
{
  exercise (bytes, length, format);
  return 0;
}
