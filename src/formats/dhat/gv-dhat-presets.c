/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/gv-presets.h"

#include <glib/gi18n.h>

#define TINY_BYTES 16
#define LOW_ACCESSES 0.4
#define HIGH_ACCESSES 1000

static double
measure (const GvProfile *profile, const GvCost *costs, const char *metric)
{
  return gv_figure_to_double (gv_metric_read (gv_profile_find_metric (profile, metric), costs));
}

static gboolean
is_tiny (const GvProfile *profile, const GvCost *costs)
{
  return measure (profile, costs, GV_AVERAGE_SIZE) <= TINY_BYTES;
}

static gboolean
is_short_lived (const GvProfile *profile, const GvCost *costs)
{
  return measure (profile, costs, GV_AVERAGE_LIFETIME) <= profile->clock.short_lived;
}

static gboolean
is_one_way (const GvProfile *profile, const GvCost *costs)
{
  return measure (profile, costs, GV_READ_BYTES) == 0 || measure (profile, costs, GV_WRITTEN_BYTES) == 0;
}

static gboolean
is_cold (const GvProfile *profile, const GvCost *costs)
{
  return !is_one_way (profile, costs) && MIN (measure (profile, costs, GV_READS_PER_BYTE),
                                              measure (profile, costs, GV_WRITES_PER_BYTE)) <= LOW_ACCESSES;
}

static gboolean
is_hot (const GvProfile *profile, const GvCost *costs)
{
  return MAX (measure (profile, costs, GV_READS_PER_BYTE), measure (profile, costs, GV_WRITES_PER_BYTE)) >=
         HIGH_ACCESSES;
}

/* The least share, the metric that is needed, and the test. */
#define ANY 0.01, GV_AVERAGE_SIZE, NULL
#define TINY 0.005, GV_AVERAGE_SIZE, is_tiny
#define SHORT_LIVED 0.005, GV_AVERAGE_LIFETIME, is_short_lived
#define ZERO_ACCESS 0.005, GV_READS_PER_BYTE, is_one_way
#define LOW_ACCESS 0.005, GV_READS_PER_BYTE, is_cold
#define HIGH_ACCESS 0.005, GV_READS_PER_BYTE, is_hot

static const GvPreset presets[] = {
  { "total-bytes", N_ ("Total Bytes"), GV_TOTAL_BYTES, ANY },
  { "total-blocks", N_ ("Total Blocks"), GV_TOTAL_BLOCKS, ANY },
  { "tiny", N_ ("Tiny Blocks"), GV_TOTAL_BLOCKS, TINY },
  { "short-lived", N_ ("Short-Lived Blocks"), GV_TOTAL_BLOCKS, SHORT_LIVED },
  { "zero-access-bytes", N_ ("Bytes Never Read or Never Written"), GV_TOTAL_BYTES, ZERO_ACCESS },
  { "zero-access-blocks", N_ ("Blocks Never Read or Never Written"), GV_TOTAL_BLOCKS, ZERO_ACCESS },
  { "low-access-bytes", N_ ("Rarely Accessed Bytes"), GV_TOTAL_BYTES, LOW_ACCESS },
  { "low-access-blocks", N_ ("Rarely Accessed Blocks"), GV_TOTAL_BLOCKS, LOW_ACCESS },
  { "peak-bytes", N_ ("Bytes at Peak"), GV_PEAK_BYTES, ANY },
  { "exit-bytes", N_ ("Bytes at Exit"), GV_EXIT_BYTES, ANY },
  { "read-bytes", N_ ("Reads"), GV_READ_BYTES, ANY },
  { "high-access-reads", N_ ("Reads of Heavily Accessed Blocks"), GV_READ_BYTES, HIGH_ACCESS },
  { "written-bytes", N_ ("Writes"), GV_WRITTEN_BYTES, ANY },
  { "high-access-writes", N_ ("Writes to Heavily Accessed Blocks"), GV_WRITTEN_BYTES, HIGH_ACCESS },
  { NULL },
};

const GvPreset *
gv_preset_list (void)
{
  return presets;
}

const GvPreset *
gv_preset_find (const char *id)
{
  for (const GvPreset *preset = presets; preset->id != NULL; preset++)
    if (g_strcmp0 (preset->id, id) == 0)
      return preset;
  return NULL;
}

gboolean
gv_preset_is_available (const GvPreset *self, const GvProfile *profile)
{
  return gv_profile_has (profile, GV_HAS_STACKS) && gv_profile_find_metric (profile, self->metric) != NULL &&
         gv_profile_find_metric (profile, self->needs) != NULL;
}
