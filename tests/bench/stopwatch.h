/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times what happens in a window: until its result is drawn, and the longest block of the main thread. */

#pragma once

#include "ui/window/gv-window.h"

void stopwatch_attach (GvWindow *window);
void stopwatch_start (void);

/* Prints a line with @name and both times, once the document is up to date and drawn. */
void stopwatch_report (const char *name);

/* The same, but until the workers rest and no child process is left. */
void stopwatch_report_idle (const char *name);

void wait_until_drawn (void);
void run_for (guint milliseconds);

#define RUN_WHILE(condition)                                                                                 \
  while (condition)                                                                                          \
  g_main_context_iteration (NULL, TRUE)
