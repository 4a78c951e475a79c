/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The application: it reads the command line, and hands every file to its one window. */

#pragma once

#include <adwaita.h>

#define GV_TYPE_APPLICATION (gv_application_get_type ())
G_DECLARE_FINAL_TYPE (GvApplication, gv_application, GV, APPLICATION, AdwApplication)

GvApplication *gv_application_new (void);
