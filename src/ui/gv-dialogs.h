/* SPDX-License-Identifier: GPL-3.0-or-later */

/* File choosers, error dialogs and toasts, each over the window of some widget. */

#pragma once

#include <adwaita.h>

/* Called with at least one file, and only if @owner is still in a window. */
typedef void (*GvFilesChosenFunc) (gpointer owner, GPtrArray *files, gpointer user_data);

/* Shows @chooser, which it takes, over the window of @owner, and calls @chosen with what is picked. */
void gv_run_file_chooser (GtkFileChooserNative *chooser, GtkWidget *owner, GvFilesChosenFunc chosen,
                          gpointer user_data);
void gv_choose_file (GtkWidget *owner, GtkFileChooserAction action, GvFilesChosenFunc chosen,
                     const char *title, const char *accept_label);

/* Asks for profiles, starting beside @near if that is not NULL. */
void gv_choose_profiles (GtkWidget *owner, const char *title, gboolean allows_several, GFile *near,
                         GvFilesChosenFunc chosen);

void gv_show_error (GtkWidget *owner, const char *heading, const char *message);

/* Has the window of @owner show @text, which is plain. The Undo button activates view.undo. */
void gv_show_toast (GtkWidget *owner, const char *text, gboolean offers_undo);
