/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The files under a folder by base name, nearest first, as far as a budget allows. */

#pragma once

#include <gio/gio.h>

typedef struct _GvFolderIndex GvFolderIndex;

GvFolderIndex *gv_folder_index_new (const char *folder, guint max_entries, GTimeSpan max_time);
void gv_folder_index_free (GvFolderIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GvFolderIndex, gv_folder_index_free)

const char *gv_folder_index_get_folder (const GvFolderIndex *self);

/* Reads the folders that are left. After a cancellation, the next call goes on from there. */
void gv_folder_index_fill (GvFolderIndex *self, GCancellable *cancellable);

/* FALSE if the budget left some folders unread. */
gboolean gv_folder_index_is_complete (const GvFolderIndex *self);

/* The full paths of the entries called @name. */
GStrv gv_folder_index_lookup (const GvFolderIndex *self, const char *name);
