#include "config.h"

#include "formats/gv-xtree-metrics.h"

#include <glib/gi18n.h>

static const struct
{
  const char *name;
  const char *title;
} figures[] = {
  { "curB", N_ ("Live") },
  { "curBk", N_ ("Live Blocks") },
  { "totB", N_ ("Allocated") },
  { "totBk", N_ ("Allocated Blocks") },
  { "totFdB", N_ ("Freed") },
  { "totFdBk", N_ ("Freed Blocks") },
  { "RB", N_ ("Reachable") },
  { "PB", N_ ("Possibly Lost") },
  { "IB", N_ ("Indirectly Lost") },
  { "DB", N_ ("Definitely Lost") },
  { "DIB", N_ ("Definitely Lost, Indirect Part") },
  { "RBk", N_ ("Reachable Blocks") },
  { "PBk", N_ ("Possibly Lost Blocks") },
  { "IBk", N_ ("Indirectly Lost Blocks") },
  { "DBk", N_ ("Definitely Lost Blocks") },
};

const char *
gv_xtree_get_memory_metric_name (guint index)
{
  return figures[index].name;
}

GvMetric *
gv_xtree_metric_new (const char *name)
{
  GvUnit unit = { g_str_has_suffix (name, "Bk") ? GV_UNIT_COUNT : GV_UNIT_BYTES };
  gboolean is_change = name[0] == 'i' || name[0] == 'd';

  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      g_autofree char *title = NULL;

      if (!g_str_equal (name + is_change, figures[i].name))
        continue;
      if (is_change)
        title =
            g_strdup_printf (name[0] == 'i' ? _("%s, Increase") : _("%s, Decrease"), _(figures[i].title));
      else
        title = g_strdup (_(figures[i].title));
      return gv_metric_new (name, title, title, unit);
    }
  return NULL;
}
