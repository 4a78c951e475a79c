/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "ui/gv-dialogs.h"

/* Calls @dropped with the files that are dropped anywhere on @widget. They stay where they are. */
void gv_accept_dropped_files (GtkWidget *widget, GvFilesChosenFunc dropped);
