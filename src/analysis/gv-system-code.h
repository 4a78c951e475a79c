#pragma once

#include "core/gv-profile.h"

typedef enum
{
  GV_OWNER_USER,
  GV_OWNER_SYSTEM,
  GV_OWNER_WRAPPER, /* the user's, but it only passes allocations on */
} GvOwner;

/* One GvOwner for each function. It is worked out once, and belongs to @profile. */
const guint8 *gv_get_owners (GvProfile *profile);

/* The object that holds the program itself, as a string; 0 if the profile does not tell. */
guint32 gv_find_executable (const GvProfile *profile);

/* FALSE for code without a symbol, and for what stands in for code that the file leaves out. */
gboolean gv_function_is_named (const GvProfile *profile, guint32 function);
