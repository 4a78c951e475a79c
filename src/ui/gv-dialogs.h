#pragma once

#include <adwaita.h>

typedef void (*GvFileChosenFunc) (gpointer owner, GFile *file, gpointer user_data);

/* Shows @chooser, which it takes, over the window of @owner, and calls @chosen for each file that is picked.
 */
void gv_run_file_chooser (GtkFileChooserNative *chooser, GtkWidget *owner, GvFileChosenFunc chosen,
                          gpointer user_data);

/* Asks for profiles, starting beside @near if that is not NULL. */
void gv_choose_profiles (GtkWidget *owner, const char *title, gboolean allows_several, GFile *near,
                         GvFileChosenFunc chosen);

void gv_show_error (GtkWidget *owner, const char *heading, const char *message);
