/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/callgrind/gv-miss-rates.h"

#include <glib/gi18n.h>

#define MAX_EVENTS 3

typedef struct
{
  const char *id;
  const char *title;
  const char *misses[MAX_EVENTS + 1];
  const char *attempts[MAX_EVENTS + 1];
  guint flags;
} Rate;

/* The last level's rates are of all accesses, not only of those that reach it. Old files call it L2. */
static const Rate rates[] = {
  { "I1-miss-rate", N_ ("L1 Instruction Miss Rate"), { "I1mr" }, { "Ir" } },
  { "D1-miss-rate", N_ ("L1 Data Miss Rate"), { "D1mr", "D1mw" }, { "Dr", "Dw" }, GV_METRIC_MAIN_RATE },
  { "LLd-miss-rate", N_ ("LL Data Miss Rate"), { "DLmr", "DLmw" }, { "Dr", "Dw" } },
  { "LLd-miss-rate", N_ ("L2 Data Miss Rate"), { "D2mr", "D2mw" }, { "Dr", "Dw" } },
  { "LL-miss-rate",
    N_ ("LL Miss Rate"),
    { "ILmr", "DLmr", "DLmw" },
    { "Ir", "Dr", "Dw" },
    GV_METRIC_MAIN_RATE },
  { "LL-miss-rate",
    N_ ("L2 Miss Rate"),
    { "I2mr", "D2mr", "D2mw" },
    { "Ir", "Dr", "Dw" },
    GV_METRIC_MAIN_RATE },
  { "mispredict-rate", N_ ("Misprediction Rate"), { "Bcm", "Bim" }, { "Bc", "Bi" }, GV_METRIC_MAIN_RATE },
};

/* GV_NONE unless the file records @event itself. */
static guint
find_column (const GvProfile *profile, const char *event)
{
  const GvMetric *metric = gv_profile_find_metric (profile, event);

  return metric != NULL && !(metric->flags & GV_METRIC_DERIVED) ? metric->terms[0].column : GV_NONE;
}

static gboolean
has_events (const GvProfile *profile, const char *const *events)
{
  for (; *events != NULL; events++)
    if (find_column (profile, *events) == GV_NONE)
      return FALSE;
  return TRUE;
}

static GvMetric *
make_rate (const GvProfile *profile, const Rate *rate)
{
  g_autofree char *misses = g_strjoinv (" + ", (char **) rate->misses);
  g_autofree char *attempts = g_strjoinv (" + ", (char **) rate->attempts);
  /* Translators: two sums of events, as in “Bcm + Bim as a share of Bc + Bi”. */
  g_autofree char *explanation = g_strdup_printf (_("%s as a share of %s"), misses, attempts);
  GvMetric *metric = gv_metric_new (rate->id, _(rate->title), explanation, (GvUnit){ GV_UNIT_PERCENT });

  metric->rule = GV_METRIC_RATIO;
  metric->factor = 100;
  metric->flags = GV_METRIC_DERIVED | rate->flags;
  for (guint i = 0; rate->misses[i] != NULL; i++)
    gv_metric_add_term (metric, find_column (profile, rate->misses[i]), 1);
  for (guint i = 0; rate->attempts[i] != NULL; i++)
    gv_metric_add_divisor (metric, find_column (profile, rate->attempts[i]));
  return metric;
}

void
gv_add_miss_rates (GvBuilder *builder)
{
  const GvProfile *profile = builder->profile;

  /* In the difference of two runs, a quotient means nothing. */
  for (gsize i = 0; i < G_N_ELEMENTS (rates) && !profile->has_negative_costs; i++)
    if (has_events (profile, rates[i].misses) && has_events (profile, rates[i].attempts) &&
        gv_profile_find_metric (profile, rates[i].id) == NULL)
      gv_builder_add_metric (builder, make_rate (profile, &rates[i]));
}
