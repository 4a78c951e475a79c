/* Edits the user's rules for hiding, with undo. They live in the settings, so every document follows. */

#pragma once

#include <gio/gio.h>

#define GV_TYPE_HIDING (gv_hiding_get_type ())
G_DECLARE_FINAL_TYPE (GvHiding, gv_hiding, GV, HIDING, GObject)

GvHiding *gv_hiding_new (GSettings *settings);

void gv_hiding_hide (GvHiding *self, const char *rule);

/* Drops @rule if it hides something; otherwise it becomes an exception to My Code. */
void gv_hiding_show (GvHiding *self, const char *rule);

/* Drops @rule, whether it hides or shows. */
void gv_hiding_forget (GvHiding *self, const char *rule);

gboolean gv_hiding_can_undo (GvHiding *self);
void gv_hiding_undo (GvHiding *self);
