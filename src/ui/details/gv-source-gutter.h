/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The costs and the line numbers or addresses beside a listing. Calls take rows too, so a text view's own
 * numbers would be wrong. */

#pragma once

#include "source/gv-listing.h"

#include <gtk/gtk.h>

#define GV_TYPE_SOURCE_GUTTER (gv_source_gutter_get_type ())
G_DECLARE_FINAL_TYPE (GvSourceGutter, gv_source_gutter, GV, SOURCE_GUTTER, GtkWidget)

/* Puts a gutter into @view, which owns it and must be in a scrolled window already. */
GvSourceGutter *gv_source_gutter_attach (GtkTextView *view);

/* @listing is borrowed, and may be NULL. */
void gv_source_gutter_set_listing (GvSourceGutter *self, const GvListing *listing);

/* The row at @y of the view, or NULL. */
const GvListingRow *gv_source_gutter_get_row_at (GvSourceGutter *self, double y);

/* The titles of its columns, for the caller to place above the view. */
GtkWidget *gv_source_gutter_get_heads (GvSourceGutter *self);
