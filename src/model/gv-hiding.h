/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The user's rules for hiding, with undo. They live in the settings, so every document follows.
 * A rule holds for one program, named as gv_identify_program() does, or for all. The program's own rule
 * wins. */

#pragma once

#include "analysis/gv-filter.h"

#include <gio/gio.h>

typedef enum
{
  GV_THIS_PROGRAM,
  GV_ALL_PROGRAMS,
  GV_N_REACHES,
} GvReach;

#define GV_TYPE_HIDING (gv_hiding_get_type ())
G_DECLARE_FINAL_TYPE (GvHiding, gv_hiding, GV, HIDING, GObject)

GvHiding *gv_hiding_new (GSettings *settings);

void gv_hiding_hide (GvHiding *self, const char *program, GvReach reach, const char *rule);

/* Drops @rule if it hides something; otherwise it becomes an exception to My Code. */
void gv_hiding_show (GvHiding *self, const char *program, GvReach reach, const char *rule);

/* Drops the @rule that holds in @program, whether it hides or shows, and whatever its reach. */
void gv_hiding_forget (GvHiding *self, const char *program, const char *rule);

gboolean gv_hiding_can_undo (GvHiding *self);
void gv_hiding_undo (GvHiding *self);

/* All rules as they are now, for any thread to read. */
GVariant *gv_rules_read (GSettings *settings);

gboolean gv_rules_are_stored_in (const char *settings_key);

/* Replaces the rules of @filter with those that hold in @program. */
void gv_rules_fill_filter (GVariant *rules, const char *program, GvFilter *filter);

GvReach gv_rules_get_reach (GVariant *rules, const char *program, const char *rule);
