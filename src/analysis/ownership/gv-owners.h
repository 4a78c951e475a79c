/* Whose code is whose. */

#pragma once

#include "core/gv-profile.h"

typedef enum
{
  GV_OWNER_USER,
  GV_OWNER_SYSTEM,
  GV_OWNER_WRAPPER,       /* it only passes allocations on */
  GV_OWNER_SHOWN_LIBRARY, /* other people's, but the program is little more than a call to it */
} GvOwner;

/* One GvOwner for each function. It is worked out once, and belongs to @profile. */
const guint8 *gv_get_owners (GvProfile *profile);

static inline gboolean
gv_shows_libraries (GvProfile *profile)
{
  return memchr (gv_get_owners (profile), GV_OWNER_SHOWN_LIBRARY, profile->functions.len) != NULL;
}

static inline gboolean
gv_owner_is_hidden (GvOwner owner)
{
  return owner == GV_OWNER_SYSTEM || owner == GV_OWNER_WRAPPER;
}

/* FALSE for code without a symbol, and for what stands in for code that the file leaves out. */
static inline gboolean
gv_function_is_named (const GvProfile *profile, guint32 function)
{
  return !(gv_profile_get_function (profile, function)->flags &
           (GV_FUNCTION_PLACEHOLDER | GV_FUNCTION_UNNAMED));
}
