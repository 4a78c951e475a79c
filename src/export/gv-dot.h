/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A call graph in Graphviz’s language, for the user to edit and lay out. */

#pragma once

#include "render/gv-graph-diagram.h"

GBytes *gv_dot_write (const GvDiagram *diagram);
