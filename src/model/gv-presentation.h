/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the window adds to a result before it shows it. */

#pragma once

#include "query/gv-result.h"

/* Blocks. Builds all of @result, selects a row, and makes what the main thread would otherwise wait for. */
void gv_result_present (GvResult *result);

/* Frees it on a worker, once the widgets have let go of its parts: a large profile takes more than a frame.
 */
void gv_result_discard (GvResult *result);
