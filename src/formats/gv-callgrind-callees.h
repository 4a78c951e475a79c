#pragma once

#include "core/gv-builder.h"

/* Some producers spell a callee otherwise than its own block. Binds each to the one function that it can
 * mean. */
void gv_callgrind_bind_callees (GvBuilder *builder);
