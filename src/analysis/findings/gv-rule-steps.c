/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A block that grows in small steps is copied again at each. In the totals it looks much like a buffer that
 * is filled, read and freed many times over, so the rule wants a trace that only copying leaves. */

#include "config.h"

#include "analysis/findings/gv-block-rules.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_COPIED_SHARE 0.8
#define MAX_BYTES_PER_INSTRUCTION 32
#define MAX_FIRST_BLOCK 64
#define ROUND_SIZE 512

/* Whether @total is step × (1 + 2 + … + @n_steps), give or take a first block or a byte in each. */
static gboolean
is_sum_of_even_steps (double total, double n_steps)
{
  double rest = fmod (total, n_steps * (n_steps + 1) / 2);

  return rest <= MAX_FIRST_BLOCK || rest == n_steps;
}

/* Whether the sizes rise evenly from any first one to @last. */
static gboolean
rises_evenly_to (const GvBlocks *blocks, double last)
{
  double first = 2 * blocks->bytes / blocks->count - last;

  return first >= 0 && first == floor (first) && last > first && fmod (last - first, blocks->count - 1) == 0;
}

static gboolean
shows_even_steps (const GvBlocks *blocks)
{
  double size = blocks->bytes / blocks->count;

  if (blocks->most_count == 1 && rises_evenly_to (blocks, blocks->most_bytes))
    return TRUE;
  return fmod (size, ROUND_SIZE) != 0 && (is_sum_of_even_steps (blocks->bytes, blocks->count) ||
                                          is_sum_of_even_steps (blocks->bytes, blocks->count - 1));
}

static gboolean
shows_copying (const GvBlocks *blocks, const GvProfile *profile)
{
  double size = blocks->bytes / blocks->count;
  double unread = blocks->written - blocks->read;

  /* Blocks of one round size are buffers, even if a system call fills them in no time. */
  if (blocks->read < 0 || fmod (size, ROUND_SIZE) == 0)
    return FALSE;

  /* What realloc copies counts as read and written, but takes no instructions. */
  if (profile->clock.unit.kind == GV_UNIT_COUNT && size > MAX_BYTES_PER_INSTRUCTION * blocks->lifetime)
    return TRUE;
  if (blocks->written != blocks->bytes || unread == 0 || fmod (unread, blocks->count) == 0)
    return FALSE;

  /* All is copied on but the last block, which is twice the average; that one may be read a few times. */
  return (unread >= 1.5 * size && unread <= 2.5 * size) ||
         (blocks->most_count == 1 && blocks->most_bytes >= 1.5 * size &&
          fmod (unread, blocks->most_bytes) == 0);
}

static gboolean
grows (const GvBlocks *blocks, const GvProfile *profile)
{
  double size = blocks->bytes / MAX (blocks->count, 1);

  if (blocks->count < GV_MIN_BLOCKS || size < GV_KIB || blocks->bytes < 20 * blocks->most_bytes ||
      blocks->peak_bytes == size || gv_blocks_count_live (blocks, profile) > MAX (blocks->count / 100, 2))
    return FALSE;
  if (blocks->read >= 0 && MIN (blocks->read, blocks->written) < MIN_COPIED_SHARE * blocks->bytes)
    return FALSE;
  return shows_even_steps (blocks) || shows_copying (blocks, profile);
}

gboolean
gv_rule_grows_in_steps (const GvBlockSite *site, GvFinding *finding)
{
  const GvProfile *profile = gv_block_site_get_profile (site);
  const GvNode *node = gv_tree_get_node (site->tree, site->node);
  double n_steps = 0;
  double total = 0;
  double largest = 0;
  g_autofree char *steps = NULL;
  g_autofree char *allocated = NULL;
  g_autofree char *reached = NULL;

  /* Stack by stack: the sum of several with one size each can look like steps. */
  for (guint32 i = 0; site->blocks.count >= GV_MIN_BLOCKS && i < node->n_entries; i++)
    {
      GvBlocks blocks = gv_block_site_read_entry (site, site->tree->entries[node->first_entry + i]);

      if (!grows (&blocks, profile))
        continue;
      n_steps += blocks.count;
      total += blocks.bytes;
      largest = MAX (largest, MAX (blocks.most_bytes / MAX (gv_blocks_count_live (&blocks, profile), 1),
                                   blocks.bytes / blocks.count));
    }
  if (n_steps == 0 || total < 0.01 * site->run.bytes)
    return FALSE;

  steps = gv_format_count ((GvValue) n_steps);
  allocated = gv_format_bytes ((GvValue) total);
  reached = gv_format_bytes ((GvValue) largest);
  *finding = (GvFinding){
    .kind = "grows-in-steps",
    .title = _("Grows in steps"),
                .evidence = g_strdup_printf (ngettext ("%s step allocates %s to reach %s or more",
                                                       "%s steps allocate %s to reach %s or more",
                                                       gv_count_for_plural (n_steps)),
                                             steps, allocated, reached),
                .advice = _("Reserve the final size at the start, or double the capacity each time."),
                             .saving = total - largest,
                             .metric = gv_block_site_find_metric (site, GV_TOTAL_BYTES),
                };
  return TRUE;
}
