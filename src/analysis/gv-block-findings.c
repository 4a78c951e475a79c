/* The rules for profiles that follow each block through its life. */

#include "config.h"

#include "analysis/gv-access-map.h"
#include "analysis/gv-findings.h"

#include <glib/gi18n.h>

#define KIB 1024.0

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

static gboolean
grows_in_steps (const Site *site, GvFinding *finding)
{
  double blocks = get (site, GV_TOTAL_BLOCKS);
  double total = get (site, GV_TOTAL_BYTES);
  double live = get (site, GV_MAX_BYTES);
  double live_blocks = get (site, GV_MAX_BLOCKS);
  double size = get (site, GV_AVERAGE_SIZE);
  double read = get (site, GV_READ_BYTES);
  g_autofree char *steps = gv_format_count ((GvValue) blocks);
  g_autofree char *allocated = gv_format_bytes ((GvValue) total);
  g_autofree char *largest = gv_format_bytes ((GvValue) live);

  if (blocks < 100 || total < 20 * live || live_blocks > blocks / 100 || size < KIB ||
      (read >= 0 && read < 0.8 * total) || live < 1.5 * size * live_blocks)
    return FALSE;

  /* Growth in even steps ends at twice its average size. Far beyond that, one large block was among small
   * ones. */
  if (live > 4 * size * live_blocks && read < 0)
    return FALSE;

  report (site, finding, "grows-in-steps",
          _("Grows in steps"), GV_TOTAL_BYTES, total,
             _("Reserve the final size at the start, or double the capacity each time."));
  finding->evidence = g_strdup_printf (_("%s steps allocate %s to reach %s"), steps, allocated, largest);
  return TRUE;
}

static gboolean
is_live_at_exit (const Site *site, GvFinding *finding)
{
  g_autofree char *bytes = gv_format_bytes ((GvValue) get (site, GV_EXIT_BYTES));
  g_autofree char *blocks = gv_format_count ((GvValue) get (site, GV_EXIT_BLOCKS));

  if (get (site, GV_EXIT_BLOCKS) < 100 || !is_large (site, get (site, GV_EXIT_BYTES)))
    return FALSE;

  report (site, finding, "live-at-exit",
          _("Live at exit"), GV_EXIT_BYTES, get (site, GV_EXIT_BYTES),
             _("If they are not needed until the end, free them when they are done with."));
  finding->evidence =
      g_strdup_printf (_("%s in %s blocks are still allocated when the program ends"), bytes, blocks);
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

  if (get (site, GV_TOTAL_BLOCKS) < MAX (1000, 0.05 * site->all_blocks) ||
      get (site, GV_AVERAGE_LIFETIME) > MAX (profile->clock.short_lived, 0.001 * profile->clock.end))
    return FALSE;

  report (site, finding, "churn",
          _("Short-lived"), GV_TOTAL_BLOCKS, get (site, GV_TOTAL_BYTES),
             _("Use the stack, or keep one buffer and use it again."));
  finding->evidence = g_strdup_printf (profile->clock.unit.kind == GV_UNIT_COUNT
                                       ? _("%s blocks of %s live for %s instructions on average")
                                       : _("%s blocks of %s live for %s on average"), blocks, size, life);
  return TRUE;
}

static gboolean
has_unused_bytes (const Site *site, GvFinding *finding)
{
  double least = MAX (0.02 * site->peak, 16 * KIB);
  g_autoptr (GvAccessMap) map = NULL;

  if (get (site, GV_MAX_BYTES) < least || (map = gv_access_map_new (site->tree, site->node)) == NULL)
    return FALSE;
  if (read_costs (site, GV_TOTAL_BLOCKS, map->costs) < 100 || map->n_untouched < 8 ||
      map->n_untouched < 0.25 * map->size ||
      map->n_untouched * read_costs (site, GV_MAX_BLOCKS, map->costs) < least)
    return FALSE;

  report (site, finding, "unused-bytes",
          _("Unused bytes"), GV_PEAK_BYTES, map->n_untouched * read_costs (site, GV_MAX_BLOCKS, map->costs),
             _("Remove the unused fields, reorder them to save padding, or ask for less."));
  finding->evidence = gv_access_map_describe (map, site->tree->scope->profile);
  return TRUE;
}

/* A site can break several; the first names the cause of the others. */
static const Rule rules[] = { grows_in_steps, is_live_at_exit, is_never_read, churns, has_unused_bytes };

void
gv_find_block_problems (GvScope *scope, GArray *findings)
{
  g_autoptr (GvTree) tree = gv_tree_new (scope, &(GvTreeOptions){ GV_VIEW_SITES, GV_NONE });
  Site site = { tree, GV_ROOT };

  site.peak = get (&site, GV_PEAK_BYTES);
  site.all_blocks = get (&site, GV_TOTAL_BLOCKS);

  GV_FOR_EACH_CHILD (node, tree, GV_ROOT)
  {
    GvFinding finding;

    site.node = node;
    if ((gv_profile_get_function (scope->profile, gv_tree_get_node (tree, node)->function)->flags &
         GV_FUNCTION_PLACEHOLDER) ||
        (get (&site, GV_TOTAL_BLOCKS) < 100 && !is_large (&site, get (&site, GV_MAX_BYTES))))
      continue;

    for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
      if (rules[i](&site, &finding))
        {
          g_array_append_val (findings, finding);
          break;
        }
  }
}
