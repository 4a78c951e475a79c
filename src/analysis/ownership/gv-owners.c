#include "analysis/ownership/gv-owners.h"

#include "analysis/ownership/gv-verdicts.h"
#include "analysis/ownership/gv-wrappers.h"

static guint8 *
find_owners (const GvProfile *profile)
{
  guint8 *owners = g_new0 (guint8, profile->functions.len);
  g_auto (GvVerdicts) verdicts = { 0 };
  GvOwner of_libraries;

  gv_verdicts_init (&verdicts, profile);
  gv_judge_by_paths (&verdicts);
  gv_judge_by_namespaces (&verdicts);
  gv_judge_by_addresses (&verdicts);
  gv_judge_inlined_frames (&verdicts);
  gv_judge_by_callers (&verdicts);

  of_libraries = gv_is_thin_program (&verdicts) ? GV_OWNER_SHOWN_LIBRARY : GV_OWNER_SYSTEM;
  for (guint32 i = 0; i < profile->functions.len; i++)
    owners[i] = verdicts.verdicts[i] == GV_VERDICT_RUNTIME   ? GV_OWNER_SYSTEM
                : verdicts.verdicts[i] == GV_VERDICT_LIBRARY ? of_libraries
                                                             : GV_OWNER_USER;
  if (profile->records_allocations)
    gv_find_wrappers (profile, owners);
  return owners;
}

const guint8 *
gv_get_owners (GvProfile *profile)
{
  GQuark key = g_quark_from_static_string ("gv-owners");
  guint8 *owners = g_object_get_qdata (G_OBJECT (profile), key);

  if (owners != NULL)
    return owners;

  /* Another worker may have been quicker. */
  owners = find_owners (profile);
  if (!g_object_replace_qdata (G_OBJECT (profile), key, NULL, owners, g_free, NULL))
    g_free (owners);
  return g_object_get_qdata (G_OBJECT (profile), key);
}
