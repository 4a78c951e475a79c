/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* There is at least one file. */
typedef void (*GvFilesChosenFunc) (gpointer owner, GPtrArray *files, gpointer user_data);

/* Shows @chooser, which it takes, over the window of @owner, and calls @chosen with what is picked. */
void gv_run_file_chooser (GtkFileChooserNative *chooser, GtkWidget *owner, GvFilesChosenFunc chosen,
                          gpointer user_data);

/* Asks for profiles, starting beside @near if that is not NULL. */
void gv_choose_profiles (GtkWidget *owner, const char *title, gboolean allows_several, GFile *near,
                         GvFilesChosenFunc chosen);

void gv_show_error (GtkWidget *owner, const char *heading, const char *message);
