/* The rules for profiles that follow each block through its life. */

#include "config.h"

#include "analysis/gv-access-map.h"
#include "analysis/gv-findings.h"
#include "analysis/gv-system-code.h"

#include <glib/gi18n.h>
#include <math.h>

#define KIB 1024.0
#define MIN_BLOCKS 100
#define MIN_COPIED_SHARE 0.8
#define MAX_BYTES_PER_INSTRUCTION 32
#define MAX_FIRST_BLOCK 64
#define ROUND_SIZE 512

typedef struct
{
  GvTree *tree;
  guint32 node;
  double peak;       /* of the whole run */
  double all_blocks; /* of the whole run */
} Site;

typedef gboolean (*Rule) (const Site *site, GvFinding *finding);

/* -1 if the profile does not record it. */
static double
read_costs (const Site *site, const char *id, const GvCost *costs)
{
  const GvMetric *metric = gv_profile_find_metric (site->tree->scope->profile, id);

  return metric != NULL ? gv_figure_to_double (gv_metric_read (metric, costs)) : -1;
}

static double
get (const Site *site, const char *id)
{
  return read_costs (site, id, gv_tree_get_inclusive (site->tree, site->node));
}

static gulong
count_for_plural (const Site *site, const char *id)
{
  return (gulong) MIN (get (site, id), G_MAXINT32);
}

static gboolean
report (const Site *site, GvFinding *finding, const char *kind, const char *title, const char *metric,
        double size, const char *advice)
{
  const GvNode *node = gv_tree_get_node (site->tree, site->node);

  *finding = (GvFinding){ kind,       title,
                          NULL,       advice,
                          size,       node->function,
                          node->line, gv_profile_find_metric (site->tree->scope->profile, metric) };
  return TRUE;
}

static gboolean
is_large (const Site *site, double bytes)
{
  return bytes >= MAX (0.05 * site->peak, 64 * KIB);
}

/* DHAT notes a stack's maximum only while the whole heap is at its highest, so it is often 0. The lifetimes
 * give the average number of blocks, which the maximum cannot be below. */
static double
count_live_blocks (const Site *site, const GvCost *costs)
{
  double end = site->tree->scope->profile->clock.end;
  double blocks = read_costs (site, GV_TOTAL_BLOCKS, costs);
  double average = end > 0 ? round (blocks * read_costs (site, GV_AVERAGE_LIFETIME, costs) / end) : 0;

  return MAX (read_costs (site, GV_MAX_BLOCKS, costs), MIN (average, blocks));
}

/* Whether @total is step × (1 + 2 + … + @n_steps), give or take a first block or a byte in each. */
static gboolean
is_sum_of_even_steps (double total, double n_steps)
{
  double rest = fmod (total, n_steps * (n_steps + 1) / 2);

  return rest <= MAX_FIRST_BLOCK || rest == n_steps;
}

/* Without its maximum, a growing block looks much like a buffer that is filled, read and freed. */
static gboolean
shows_traces_of_copying (const Site *site)
{
  double blocks = get (site, GV_TOTAL_BLOCKS);
  double total = get (site, GV_TOTAL_BYTES);
  double size = total / blocks;
  double written = get (site, GV_WRITTEN_BYTES);
  double unread = written - get (site, GV_READ_BYTES);

  /* Blocks of one round size are buffers, even if a system call fills them in no time. */
  if (written < MIN_COPIED_SHARE * total || fmod (size, ROUND_SIZE) == 0 || get (site, GV_PEAK_BYTES) == size)
    return FALSE;

  /* What realloc copies counts as read and written, but takes no instructions. */
  if (size > MAX_BYTES_PER_INSTRUCTION * get (site, GV_AVERAGE_LIFETIME))
    return TRUE;

  /* All is copied on but the last block, which is twice the average. */
  if (written == total && unread >= 1.5 * size && unread <= 2.5 * size && fmod (unread, blocks) != 0)
    return TRUE;
  return is_sum_of_even_steps (total, blocks) || is_sum_of_even_steps (total, blocks - 1);
}

static gboolean
grows_in_steps (const Site *site, GvFinding *finding)
{
  double blocks = get (site, GV_TOTAL_BLOCKS);
  double total = get (site, GV_TOTAL_BYTES);
  double size = get (site, GV_AVERAGE_SIZE);
  double read = get (site, GV_READ_BYTES);
  double live_blocks = count_live_blocks (site, gv_tree_get_inclusive (site->tree, site->node));
  double largest = MAX (get (site, GV_MAX_BYTES) / MAX (live_blocks, 1), size);
  g_autofree char *steps = NULL;
  g_autofree char *allocated = NULL;
  g_autofree char *reached = NULL;

  if (blocks < MIN_BLOCKS || total < 20 * get (site, GV_MAX_BYTES) || live_blocks > MAX (blocks / 100, 2) ||
      size < KIB || (read >= 0 && read < MIN_COPIED_SHARE * total))
    return FALSE;

  /* Growth in even steps ends at twice its average size. Far beyond that, one large block was among small
   * ones. */
  if (largest >= 1.5 * size ? largest > 4 * size && read < 0 : !shows_traces_of_copying (site))
    return FALSE;

  report (site, finding, "grows-in-steps",
          _("Grows in steps"), GV_TOTAL_BYTES, total,
             _("Reserve the final size at the start, or double the capacity each time."));
  steps = gv_format_count ((GvValue) blocks);
  allocated = gv_format_bytes ((GvValue) total);
  reached = gv_format_bytes ((GvValue) largest);
  finding->evidence = g_strdup_printf (ngettext ("%s step allocates %s to reach %s or more",
                                                 "%s steps allocate %s to reach %s or more",
                                                 count_for_plural (site, GV_TOTAL_BLOCKS)),
                                       steps, allocated, reached);
  return TRUE;
}

static gboolean
is_live_at_exit (const Site *site, GvFinding *finding)
{
  g_autofree char *bytes = gv_format_bytes ((GvValue) get (site, GV_EXIT_BYTES));
  g_autofree char *blocks = gv_format_count ((GvValue) get (site, GV_EXIT_BLOCKS));

  if (get (site, GV_EXIT_BLOCKS) < MIN_BLOCKS || !is_large (site, get (site, GV_EXIT_BYTES)))
    return FALSE;

  report (site, finding, "live-at-exit",
          _("Live at exit"), GV_EXIT_BYTES, get (site, GV_EXIT_BYTES),
             _("If they are not needed until the end, free them when they are done with."));
  finding->evidence = g_strdup_printf (ngettext ("%s in %s block is still allocated when the program ends",
                                                 "%s in %s blocks are still allocated when the program ends",
                                                 count_for_plural (site, GV_EXIT_BLOCKS)),
                                       bytes, blocks);
  return TRUE;
}

static gboolean
is_never_read (const Site *site, GvFinding *finding)
{
  double live = get (site, GV_MAX_BYTES);
  g_autofree char *bytes = gv_format_bytes ((GvValue) live);
  g_autofree char *share = gv_format_share (get (site, GV_PEAK_BYTES), site->peak);
  gboolean is_written = get (site, GV_WRITTEN_BYTES) > 0;

  if (get (site, GV_READ_BYTES) != 0 || !is_large (site, live))
    return FALSE;

  report (site, finding, "never-read",
          _("Never read"), get (site, GV_PEAK_BYTES) == live ? GV_PEAK_BYTES : GV_TOTAL_BYTES, live,
             _("Remove the allocation, or make it only when it is needed."));
  if (get (site, GV_PEAK_BYTES) == live)
    finding->evidence =
        g_strdup_printf (is_written ? _("%s written and never read: %s of the peak")
                                    : _("%s neither written nor read: %s of the peak"), bytes, share);
  else
    finding->evidence = g_strdup_printf (is_written ? _("%s written and never read")
                                                    : _("%s neither written nor read"), bytes);
  return TRUE;
}

static gboolean
churns (const Site *site, GvFinding *finding)
{
  const GvProfile *profile = site->tree->scope->profile;
  g_autofree char *blocks = gv_format_count ((GvValue) get (site, GV_TOTAL_BLOCKS));
  g_autofree char *size =
      gv_figure_format (gv_figure_real (get (site, GV_AVERAGE_SIZE)), (GvUnit){ GV_UNIT_BYTES });
  g_autofree char *life =
      gv_figure_format (gv_figure_real (get (site, GV_AVERAGE_LIFETIME)), profile->clock.unit);
  gulong plural = count_for_plural (site, GV_TOTAL_BLOCKS);

  if (get (site, GV_TOTAL_BLOCKS) < MAX (1000, 0.05 * site->all_blocks) ||
      get (site, GV_AVERAGE_LIFETIME) > MAX (profile->clock.short_lived, 0.001 * profile->clock.end))
    return FALSE;

  report (site, finding, "churn",
          _("Short-lived"), GV_TOTAL_BLOCKS, get (site, GV_TOTAL_BYTES),
             _("Use the stack, or keep one buffer and use it again."));
  finding->evidence =
      g_strdup_printf (profile->clock.unit.kind == GV_UNIT_COUNT
                           ? ngettext ("%s block of %s lives for %s instructions on average",
                                       "%s blocks of %s live for %s instructions on average", plural)
                           : ngettext ("%s block of %s lives for %s on average",
                                       "%s blocks of %s live for %s on average", plural),
                       blocks, size, life);
  return TRUE;
}

static gboolean
has_unused_bytes (const Site *site, GvFinding *finding)
{
  double least = MAX (0.02 * site->peak, 16 * KIB);
  g_autoptr (GvAccessMap) map = NULL;
  double wasted;

  if (get (site, GV_TOTAL_BYTES) < least || (map = gv_access_map_new (site->tree, site->node)) == NULL)
    return FALSE;

  wasted = map->n_untouched * count_live_blocks (site, map->costs);
  if (read_costs (site, GV_TOTAL_BLOCKS, map->costs) < MIN_BLOCKS || map->n_untouched < 8 ||
      map->n_untouched < 0.25 * map->size || wasted < least || map->may_hide_accesses)
    return FALSE;

  report (site, finding, "unused-bytes",
          _("Unused bytes"), get (site, GV_PEAK_BYTES) > 0 ? GV_PEAK_BYTES : GV_TOTAL_BYTES, wasted,
             _("Remove the unused fields, reorder them to save padding, or ask for less."));
  finding->evidence = gv_access_map_describe (map, site->tree->scope->profile);
  return TRUE;
}

/* A site can break several; the first names the cause of the others. */
static const Rule rules[] = { grows_in_steps, is_live_at_exit, is_never_read, churns, has_unused_bytes };

static gboolean
is_worth_checking (const Site *site)
{
  return gv_function_is_named (site->tree->scope->profile,
                               gv_tree_get_node (site->tree, site->node)->function) &&
         (get (site, GV_TOTAL_BLOCKS) >= MIN_BLOCKS || is_large (site, get (site, GV_TOTAL_BYTES)));
}

static gboolean
apply_rules (const Site *site, GvFinding *finding)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    if (rules[i](site, finding))
      return TRUE;
  return FALSE;
}

/* A helper that serves several callers blurs their habits, so each is tried alone and the largest counts. */
static gboolean
apply_rules_to_callers (const Site *site, GvFinding *finding)
{
  GvTree *tree = site->tree;
  guint32 culprit = GV_NONE;
  Site caller = *site;
  g_autofree char *evidence = NULL;
  g_autofree char *name = NULL;

  GV_FOR_EACH_CHILD (node, tree, site->node)
    {
      GvFinding candidate;

      caller.node = node;
      if (!is_worth_checking (&caller) || !apply_rules (&caller, &candidate))
        continue;
      if (culprit != GV_NONE && candidate.size <= finding->size)
        {
          g_free (candidate.evidence);
          continue;
        }
      g_free (evidence);
      evidence = candidate.evidence;
      *finding = candidate;
      culprit = node;
    }
  if (culprit == GV_NONE)
    return FALSE;

  name = gv_tree_dup_label (tree, culprit);
  finding->function = gv_tree_get_node (tree, site->node)->function;
  finding->line = gv_tree_get_node (tree, site->node)->line;
  /* Translators: a function, then what is wrong with the blocks that were allocated for it. */
  finding->evidence = g_strdup_printf (_("When called from %s: %s"), name, evidence);
  return TRUE;
}

void
gv_find_block_problems (GvScope *scope, GArray *findings)
{
  g_autoptr (GvTree) tree = gv_tree_new (scope, &(GvTreeOptions){ GV_VIEW_BOTTOM_UP, GV_NONE });
  Site site = { tree, GV_ROOT };

  site.peak = get (&site, GV_PEAK_BYTES);
  site.all_blocks = get (&site, GV_TOTAL_BLOCKS);

  GV_FOR_EACH_CHILD (node, tree, GV_ROOT)
    {
      GvFinding finding;

      site.node = node;
      if (is_worth_checking (&site) &&
          (apply_rules (&site, &finding) || apply_rules_to_callers (&site, &finding)))
        g_array_append_val (findings, finding);
    }
}
