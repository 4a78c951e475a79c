/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Keeps a window, and with it the program, from closing unasked while files are being written. */

#pragma once

#include <adwaita.h>

/* Until the matching release, closing @window waits, and offers to quit all the same. */
void gv_quit_guard_hold (GtkWindow *window);

/* After a failure the window stays open, so that the caller can tell of it. */
void gv_quit_guard_release (GtkWindow *window, gboolean has_succeeded);
