/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "formats/gv-load.h"

/* @name is relative to the fixtures' folder. A NUL follows the bytes. */
GBytes *read_fixture (const char *name);

GvProfile *try_load (const void *bytes, gsize length, GError **error);

/* These fail the test if the profile is refused. */
GvProfile *load_fixture (const char *name);
GvProfile *load_text (const char *text);

/* One line for each record or stack, and no ID in any. A function is “NAME[FILE|OBJECT]”, with a “+” if
 * nested. */
char *list_costs (const GvProfile *profile);

#define assert_costs(text, expected)                                                                         \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autoptr (GvProfile) loaded = load_text (text);                                                         \
    g_autofree char *costs = list_costs (loaded);                                                            \
    g_assert_cmpstr (costs, ==, expected);                                                                   \
  }                                                                                                          \
  G_STMT_END

/* The costs, and everything else that two readings of one profile must agree on. */
char *describe (const GvProfile *profile);
