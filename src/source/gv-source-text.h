/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The lines of a source file, as UTF-8. */

#pragma once

#include <gio/gio.h>

#define GV_MAX_SOURCE_BYTES (32 << 20)

typedef struct _GvSourceText GvSourceText;

/* Blocks. Refuses what is not a regular file, is too large, or is not text. */
GvSourceText *gv_source_text_read (const char *path, GError **error);
void gv_source_text_free (GvSourceText *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvSourceText, gv_source_text_free)

guint32 gv_source_text_get_n_lines (const GvSourceText *self);

/* Line @number, from 1: without control characters other than tabs, and cut if very long. */
char *gv_source_text_dup_line (const GvSourceText *self, guint32 number);

/* Whether line @number follows an empty one and is not indented, so that it is hardly inside a comment. */
gboolean gv_source_text_starts_section (const GvSourceText *self, guint32 number);

gboolean gv_source_text_contains (const GvSourceText *self, const char *word);
gboolean gv_source_text_equal (const GvSourceText *self, const GvSourceText *other);
