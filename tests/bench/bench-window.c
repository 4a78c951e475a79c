/* Usage: bench-window FILE
 * Drives the real window through its features. For each it prints the milliseconds until its result was
 * drawn, and the longest that the main thread was blocked on the way. */

#include "config.h"

#include "model/gv-document-private.h"
#include "ui/gv-profile-view-private.h"
#include "ui/gv-window-private.h"

#include <unistd.h>

#define N_REOPENINGS 20
#define SETTLE_MILLISECONDS 300

typedef struct
{
  GvWindow *window;
  GFile *file;
  gint64 started;
  gint64 longest_turn;
  gint64 woke;
  gboolean has_painted;
} Bench;

static Bench bench;

/* The time between two polls is one turn of the main loop. */
static int
poll_and_time (GPollFD *fds, guint n_fds, int timeout)
{
  int result;

  bench.longest_turn = MAX (bench.longest_turn, g_get_monotonic_time () - MAX (bench.woke, bench.started));
  result = g_poll (fds, n_fds, timeout);
  bench.woke = g_get_monotonic_time ();
  return result;
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

static void
run_for (guint milliseconds)
{
  gboolean is_over = FALSE;

  g_timeout_add_once (milliseconds, (GSourceOnceFunc) set_flag, &is_over);
  while (!is_over)
    g_main_context_iteration (NULL, TRUE);
}

static GvDocument *
get_document (void)
{
  return gv_window_get_document (bench.window);
}

static void
wait_until_drawn (void)
{
  while (get_document ()->job != NULL || get_document ()->needs_update)
    g_main_context_iteration (NULL, TRUE);

  bench.has_painted = FALSE;
  gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (GTK_WIDGET (bench.window)),
                                 GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  while (!bench.has_painted)
    g_main_context_iteration (NULL, TRUE);
}

static void
begin (void)
{
  bench.started = g_get_monotonic_time ();
  bench.longest_turn = 0;
}

/* What follows the first frame, such as the details, still counts as blocking. */
static void
report (const char *name)
{
  gint64 drawn;

  wait_until_drawn ();
  drawn = g_get_monotonic_time ();
  run_for (SETTLE_MILLISECONDS);
  g_print ("%s\t%.0f\t%.0f\n", name, (double) (drawn - bench.started) / 1000,
           (double) bench.longest_turn / 1000);
}

static void
time_action (const char *name, const char *action, const char *target)
{
  GActionGroup *actions = gv_profile_view_get_actions (bench.window->active_view);

  if (!g_action_group_get_action_enabled (actions, action))
    return;
  begin ();
  g_action_group_activate_action (actions, action, target != NULL ? g_variant_new_string (target) : NULL);
  report (name);
}

static void
time_selection (void)
{
  guint32 node = gv_row_model_get_node (gv_document_get_rows (get_document ()), 1);

  if (node == GV_NONE)
    return;
  begin ();
  gv_document_select_node (get_document (), node, TRUE);
  report ("select a row");
}

static void
time_scroll (void)
{
  GtkScrolledWindow *scroller =
      GTK_SCROLLED_WINDOW (adw_bin_get_child (ADW_BIN (bench.window->active_view->table)));
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (scroller);

  begin ();
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) +
                                            gtk_adjustment_get_page_size (adjustment));
  report ("scroll a page");
}

static void
time_search (const char *name, const char *text)
{
  begin ();
  gtk_editable_set_text (GTK_EDITABLE (bench.window->active_view->search_entry), text);
  report (name);
}

static void
time_views (void)
{
  time_action ("My Code off", "my-code", NULL);
  time_selection ();
  time_scroll ();
  time_action ("sort the list", "sort-by-next", NULL);
  time_action ("step a snapshot", "previous-snapshot", NULL);
  time_search ("search", "e");
  time_search ("clear the search", "");

  time_action ("tree", "page", "tree");
  time_action ("expand all", "expand-all", NULL);
  run_for (1000);
  time_action ("sort the open tree", "sort-by-next", NULL);
  time_action ("collapse all", "collapse-all", NULL);
  time_action ("flame graph", "page", "flame");
  time_action ("call graph", "page", "graph");
  time_action ("back to the list", "page", "list");
  time_action ("My Code on", "my-code", NULL);

  begin ();
  gv_document_compare (get_document (), bench.file, NULL);
  report ("compare");
}

static double
measure_megabytes (void)
{
  g_autofree char *text = NULL;

  g_file_get_contents ("/proc/self/statm", &text, NULL, NULL);
  return g_ascii_strtod (strchr (text, ' '), NULL) * (double) sysconf (_SC_PAGESIZE) / 1e6;
}

static void
reopen (void)
{
  gtk_widget_activate_action (GTK_WIDGET (bench.window), "win.close-tab", NULL);
  gv_window_open (bench.window, bench.file);
  wait_until_drawn ();
  run_for (SETTLE_MILLISECONDS);
}

static void
measure_growth (void)
{
  double first;

  reopen ();
  reopen ();
  first = measure_megabytes ();
  for (int i = 0; i < N_REOPENINGS; i++)
    reopen ();
  g_print ("MB before and after %d reopenings\t%.0f\t%.0f\n", N_REOPENINGS, first, measure_megabytes ());
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application = adw_application_new (GV_APP_ID, G_APPLICATION_NON_UNIQUE);
  g_autoptr (GSettings) settings = g_settings_new (GV_APP_ID);

  if (argc != 2 || !g_application_register (G_APPLICATION (application), NULL, NULL))
    return 2;

  bench.file = g_file_new_for_path (argv[1]);
  bench.window = gv_window_new (GTK_APPLICATION (application), settings);
  gtk_window_present (GTK_WINDOW (bench.window));
  g_signal_connect_swapped (gtk_widget_get_frame_clock (GTK_WIDGET (bench.window)), "after-paint",
                            G_CALLBACK (set_flag), &bench.has_painted);
  g_main_context_set_poll_func (NULL, poll_and_time);
  run_for (SETTLE_MILLISECONDS);

  begin ();
  gv_window_open (bench.window, bench.file);
  report ("open");
  if (bench.window->active_view == NULL)
    return 1;

  time_views ();
  measure_growth ();
  return 0;
}
