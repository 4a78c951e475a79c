/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A list of the parts of a run with their costs, and check boxes to choose which are added up. */

#pragma once

#include "model/gv-document.h"

#include <gtk/gtk.h>

GtkWidget *gv_parts_chooser_new (GvDocument *document);
