/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A short cut through lines such as “+4 * 12 3”, which are most of a file from Valgrind. It decides nothing:
 * at any other line it stops, and leaves that line to the body's reader. */

#include "formats/callgrind/gv-callgrind-reader.h"

/* Returns the next line, or NULL. */
G_ALWAYS_INLINE static inline const char *
take_line (GvSelfPacker *packer, const char *p, gboolean has_address, gsize max_costs)
{
  GvBodyPosition position = { packer->address, packer->line };
  gsize n_costs = 0;
  GvCost cost;

  /* An empty line would pass for missing fields. */
  if (G_UNLIKELY (*p <= ' '))
    return NULL;
  if (has_address && G_UNLIKELY ((p = gv_callgrind_scan_field (p, &position.address)) == NULL || *p++ != ' '))
    return NULL;
  if (G_UNLIKELY ((p = gv_callgrind_scan_field (p, &position.line)) == NULL || position.line > G_MAXINT32))
    return NULL;

  gv_self_packer_begin_record (packer, position.address, position.line);
  while (*p == ' ' && n_costs < max_costs)
    {
      if (G_UNLIKELY ((p = gv_scan_short_decimal (p + 1, &cost)) == NULL || cost > GV_SELF_RUN_MAX_COST))
        return NULL;
      gv_self_packer_add_cost (packer, n_costs++, cost);
    }
  if (G_UNLIKELY (*p != '\n') && *(p = gv_skip_blanks (p)) != '\n')
    return NULL;

  gv_self_packer_finish_record (packer, position.address, position.line, n_costs);
  return p + 1;
}

const char *
gv_callgrind_read_self_run (GvCallgrindReader *self, const char *p)
{
  GvCallgrindBody *body = &self->body;
  GvSelfRun *run = gv_calls_builder_get_run (self->builder->calls);
  gboolean has_address = self->has_position[GV_POSITION_INSTR];
  gsize max_costs = MIN (self->n_events, GV_SELF_RUN_MAX_COSTS);
  const char *end = self->input->lines_end;
  GvSelfPacker packer;
  const char *next;

  if (run == NULL || body->base.line > G_MAXINT32)
    return p;

  run->start = (GvPosition){ body->base.address, body->function, body->file, (guint32) body->base.line,
                             GV_RECORD_SELF_RUN };
  run->n_costs = (guint16) max_costs;
  packer = gv_self_packer_start (run);
  while (packer.n_records < GV_SELF_RUN_MAX_RECORDS && p < end &&
         (next = take_line (&packer, p, has_address, max_costs)) != NULL)
    p = next;
  gv_self_packer_stop (&packer, run);

  body->base = (GvBodyPosition){ packer.address, packer.line };
  self->input->line += packer.n_records;
  if (packer.n_records > 0)
    gv_calls_builder_add_run (self->builder->calls, run);
  return p;
}
