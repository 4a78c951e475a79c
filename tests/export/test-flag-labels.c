/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "render/gv-flag-labels.h"

#include <glib.h>

#define LEFT 50
#define RIGHT 600

static void
test_labels_never_meet_or_leave (void)
{
  for (int first_mark = LEFT; first_mark <= RIGHT; first_mark += 5)
    for (int second_mark = first_mark; second_mark <= RIGHT; second_mark += 5)
      {
        GvFlagLabel first = { first_mark, 90 };
        GvFlagLabel second = { second_mark, 55 };

        gv_flag_labels_place (&first, &second, LEFT, RIGHT);
        g_assert_cmpfloat (first.start, >=, LEFT);
        g_assert_cmpfloat (first.start + first.width, <, second.start);
        g_assert_cmpfloat (second.start + second.width, <=, RIGHT);
      }
}

static void
test_one_label_prefers_the_right (void)
{
  GvFlagLabel middle = { 300, 40 };
  GvFlagLabel last = { RIGHT, 40 };

  gv_flag_labels_place (&middle, &(GvFlagLabel){ 0 }, LEFT, RIGHT);
  g_assert_cmpfloat (middle.start, ==, 308);
  gv_flag_labels_place (&(GvFlagLabel){ 0 }, &last, LEFT, RIGHT);
  g_assert_cmpfloat (last.start, ==, RIGHT - 48);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/flag-labels/never-meet-or-leave", test_labels_never_meet_or_leave);
  g_test_add_func ("/flag-labels/one", test_one_label_prefers_the_right);
  return g_test_run ();
}
