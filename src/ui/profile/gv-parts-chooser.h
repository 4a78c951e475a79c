/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "model/gv-document.h"

#include <gtk/gtk.h>

/* Lists the parts and threads of the run with their costs, each with a check box. */
GtkWidget *gv_parts_chooser_new (GvDocument *document);
