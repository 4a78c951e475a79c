/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rules on memory that is not used. DHAT sees neither masked vector loads, nor accesses near the stack
 * pointer, nor what a forked child does, so these say what it saw and no more. */

#include "config.h"

#include "analysis/findings/gv-block-rules.h"
#include "analysis/tree/gv-access-map.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_SHARE_READ 0.05
#define MAX_SHARE_WRITTEN 0.5
#define MIN_SHARE_UNTOUCHED (1 / 3.0)
#define MIN_UNTOUCHED_BYTES 16

static char *
add_share_of_peak (const GvBlockSite *site, char *evidence)
{
  g_autofree char *text = evidence;
  g_autofree char *share = gv_format_share (site->blocks.peak_bytes, site->run.peak_bytes);

  if (site->blocks.peak_bytes != site->blocks.most_bytes)
    return g_steal_pointer (&text);
  /* Translators: what was seen of some memory, then how much of the heap that memory is. */
  return g_strdup_printf (_("%s: %s of the peak"), text, share);
}

gboolean
gv_rule_never_read (const GvBlockSite *site, GvFinding *finding)
{
  const GvBlocks *blocks = &site->blocks;
  g_autofree char *bytes = NULL;

  if (blocks->read != 0 || !gv_block_site_is_large (site, blocks->most_bytes))
    return FALSE;

  bytes = gv_format_bytes ((GvValue) blocks->most_bytes);
  *finding = (GvFinding){
    .kind = "never-read",
    .title =
        _("No reads seen"),
           .evidence = add_share_of_peak (
               site, g_strdup_printf (blocks->written > 0 ? _("DHAT saw no read of %s")
                                                          : _("DHAT saw no read or write of %s"), bytes)),
               .advice = _("Check whether it is needed. DHAT does not see masked vector loads, stacks in the heap, or other processes."),
                            .saving = blocks->most_bytes, .metric = gv_block_site_find_size_metric (site),
               };
  return TRUE;
}

/* Rounded up, so that “at most” stays true. */
static char *
format_upper_share (double part, double whole)
{
  return gv_format_share (ceil (1000 * part / whole), 1000);
}

gboolean
gv_rule_hardly_read (const GvBlockSite *site, GvFinding *finding)
{
  const GvBlocks *blocks = &site->blocks;
  double saving = blocks->most_bytes * (1 - blocks->read / blocks->bytes);
  g_autofree char *bytes = NULL;
  g_autofree char *share = NULL;

  if (blocks->read < 0 || blocks->read > MAX_SHARE_READ * blocks->bytes ||
      !gv_block_site_is_large (site, saving))
    return FALSE;

  bytes = gv_format_bytes ((GvValue) blocks->bytes);
  share = format_upper_share (blocks->read, blocks->bytes);
  *finding = (GvFinding){
    .kind = "hardly-read",
    .title = _("Hardly read"),
                .evidence = g_strdup_printf (
                    _("DHAT saw reads of at most %s of the %s allocated here"), share, bytes),
                    .advice = _("Keep only the part that is used, or make it when it is needed."),
                                 .saving = saving, .metric = gv_block_site_find_size_metric (site),
                    };
  return TRUE;
}

static gboolean
report_waste (const GvBlockSite *site, GvFinding *finding, gboolean is_array, char *evidence, double saving)
{
  *finding = (GvFinding){
    .kind = is_array ? "spare-capacity" : "unused-bytes",
    .title = is_array
    ? _("Spare capacity")
                            : _("Unused bytes"), .evidence = evidence,
         .advice = is_array ? _("Ask for less and grow on demand, or shrink it once it is filled.")
                            : _("Remove or reorder the unused fields, move rare ones out, or ask for less."),
                                 .saving = saving, .metric = gv_block_site_find_size_metric (site),
         };
  return TRUE;
}

static guint32
measure_untouched_tail (const GvAccessMap *map)
{
  guint32 length = 0;

  while (length < map->size && map->counts[map->size - 1 - length] == 0)
    length++;
  return length;
}

gboolean
gv_rule_untouched_bytes (const GvBlockSite *site, GvFinding *finding)
{
  const GvProfile *profile = gv_block_site_get_profile (site);
  double least = MAX (0.04 * site->run.peak_bytes, 16 * GV_KIB);
  g_autoptr (GvAccessMap) map = NULL;
  GvAllocationTraits traits;
  GvBlocks mapped;
  guint32 n_untouched;
  double wasted;

  if (site->blocks.bytes < least || (map = gv_access_map_new (site->tree, site->node)) == NULL)
    return FALSE;

  mapped = gv_block_reader_read (site->reader, map->costs);
  n_untouched = map->n_untouched - map->n_doubtful;
  wasted = n_untouched * gv_blocks_count_live (&mapped, profile);
  if (mapped.count < GV_MIN_BLOCKS || map->may_hide_accesses || wasted < least ||
      n_untouched < MAX (MIN_UNTOUCHED_BYTES, MIN_SHARE_UNTOUCHED * map->size))
    return FALSE;

  traits = gv_read_allocation (site->tree->scope, gv_block_site_find_entry (site, GV_TOTAL_BYTES));
  return report_waste (site, finding,
                       (traits & GV_ALLOCATION_ARRAY) && 2 * measure_untouched_tail (map) >= map->size,
                       gv_access_map_describe (map, profile), wasted);
}

/* Needs no access map: fewer writes than bytes leave the rest unwritten. */
gboolean
gv_rule_unwritten_bytes (const GvBlockSite *site, GvFinding *finding)
{
  const GvBlocks *blocks = &site->blocks;
  g_autofree char *bytes = NULL;
  g_autofree char *share = NULL;
  GvAllocationTraits traits;
  GvBlocks heaviest;
  guint32 entry;
  double used;

  if (blocks->written < 0 || blocks->written > MAX_SHARE_WRITTEN * blocks->bytes ||
      !gv_block_site_is_large (site, blocks->most_bytes * (1 - blocks->written / blocks->bytes)))
    return FALSE;

  entry = gv_block_site_find_entry (site, GV_TOTAL_BYTES);
  heaviest = gv_block_site_read_entry (site, entry);
  traits = gv_read_allocation (site->tree->scope, entry);

  /* Zeroed memory can be of use without ever being written. */
  used = blocks->written + ((traits & GV_ALLOCATION_ZEROED) ? blocks->read : 0);
  if (used > MAX_SHARE_WRITTEN * blocks->bytes)
    return FALSE;

  /* The user has no say in the size of a library's own buffers, such as that of opendir(). */
  if ((traits & (GV_ALLOCATION_BY_LIBRARY | GV_ALLOCATION_BY_NEW | GV_ALLOCATION_ARRAY)) ==
      GV_ALLOCATION_BY_LIBRARY)
    return FALSE;

  bytes = gv_format_bytes ((GvValue) blocks->bytes);
  share = format_upper_share (blocks->written, blocks->bytes);
  return report_waste (
      site, finding,
      (traits & GV_ALLOCATION_ARRAY) ||
          gv_get_fixed_size (gv_block_site_get_profile (site), entry, &heaviest) == 0,
      g_strdup_printf (_("DHAT saw writes to at most %s of the %s allocated here"), share, bytes),
                       blocks->most_bytes * (1 - used / blocks->bytes));
}
