/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rates that Cachegrind prints when a run ends, as metrics. */

#pragma once

#include "core/gv-builder.h"

/* Adds those whose events the profile has. */
void gv_add_miss_rates (GvBuilder *builder);
