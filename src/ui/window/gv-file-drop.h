/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opening profiles by dropping them on the window. */

#pragma once

#include <gtk/gtk.h>

/* Activates win.open-uris with the files that are dropped anywhere on @widget. They are never moved. */
void gv_accept_dropped_files (GtkWidget *widget);
