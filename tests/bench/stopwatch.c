/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "stopwatch.h"

#include "model/gv-document-private.h"
#include "ui/window/gv-window-private.h"

#include <sys/wait.h>
#include <time.h>

#define SETTLE_MILLISECONDS 300
#define SAMPLE_MILLISECONDS 5

static struct
{
  GvWindow *window;
  gint64 started;
  gint64 longest_turn;
  gint64 woke;
  gboolean has_painted;
} watch;

/* The time between two polls is one turn of the main loop. */
static int
poll_and_time (GPollFD *fds, guint n_fds, int timeout)
{
  int result;

  watch.longest_turn = MAX (watch.longest_turn, g_get_monotonic_time () - MAX (watch.woke, watch.started));
  result = g_poll (fds, n_fds, timeout);
  watch.woke = g_get_monotonic_time ();
  return result;
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

void
run_for (guint milliseconds)
{
  gboolean is_over = FALSE;

  g_timeout_add_once (milliseconds, (GSourceOnceFunc) set_flag, &is_over);
  RUN_WHILE (!is_over);
}

void
stopwatch_attach (GvWindow *window)
{
  watch.window = window;
  g_signal_connect_swapped (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint",
                            G_CALLBACK (set_flag), &watch.has_painted);
  g_main_context_set_poll_func (NULL, poll_and_time);
  run_for (SETTLE_MILLISECONDS);
}

void
wait_until_drawn (void)
{
  GvDocument *document = gv_window_get_document (watch.window);

  RUN_WHILE (document != NULL && (document->job != NULL || document->needs_update));
  watch.has_painted = FALSE;
  gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (GTK_WIDGET (watch.window)),
                                 GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  RUN_WHILE (!watch.has_painted);
}

void
stopwatch_start (void)
{
  watch.started = g_get_monotonic_time ();
  watch.longest_turn = 0;
}

/* What follows the result, such as the details or the rest of an expansion, still counts as blocking. */
static void
settle_and_print (const char *name, gint64 ended)
{
  run_for (SETTLE_MILLISECONDS);
  RUN_WHILE (g_main_context_pending (NULL));
  g_print ("%s\t%.0f\t%.0f\n", name, (double) (ended - watch.started) / 1000,
           (double) watch.longest_turn / 1000);
}

void
stopwatch_report (const char *name)
{
  wait_until_drawn ();
  settle_and_print (name, g_get_monotonic_time ());
}

static gint64
read_clock (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

static gint64
measure_workers (void)
{
  return read_clock (CLOCK_PROCESS_CPUTIME_ID) - read_clock (CLOCK_THREAD_CPUTIME_ID);
}

static gboolean
has_children (void)
{
  return waitid (P_ALL, 0, &(siginfo_t){ 0 }, WEXITED | WNOHANG | WNOWAIT) == 0;
}

void
stopwatch_report_idle (const char *name)
{
  gint64 sampled;
  gint64 used;

  do
    {
      sampled = g_get_monotonic_time ();
      used = measure_workers ();
      run_for (SAMPLE_MILLISECONDS);
    }
  while (measure_workers () - used > SAMPLE_MILLISECONDS * 1000 / 10 || has_children ());
  settle_and_print (name, sampled);
}
