/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What gv-window.c shares with the file of its actions. */

#pragma once

#include "ui/record/gv-record-dialog.h"
#include "ui/window/gv-exporter.h"
#include "ui/window/gv-tab.h"
#include "ui/window/gv-window.h"

struct _GvWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *window_title;
  GtkWidget *switcher;
  GtkLabel *name_label;
  GtkMenuButton *recent_button;
  GtkWidget *view_buttons;
  GtkMenuButton *compare_button;
  GtkMenuButton *menu_button;
  GMenuModel *main_menu;
  AdwToastOverlay *toasts;
  GtkStack *content;
  AdwTabBar *tab_bar;
  AdwTabView *tabs;

  GSettings *settings;
  GvExporter exporter;
  GtkWidget *page_buttons[GV_N_PAGES];
  GtkWidget *welcome_page;       /* made when first needed */
  GvRecordDialog *record_dialog; /* likewise */
  GvProfileView *active_view;    /* whose actions the window offers */
  AdwToast *toast;
  guint focus_source;
};

/* NULL if there is no tab. */
GvDocument *gv_window_get_document (GvWindow *self);
GvDocument *gv_window_get_nth_document (GvWindow *self, int index);

void gv_window_class_install_actions (GtkWidgetClass *widget_class);
