/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Labels for different names that gv_name_shorten() makes alike.
 *
 * Each gets back the details in which it first differs from any of the others: a short one whole, and of a
 * long one only the words that differ.
 *
 *   sort<__normal_iterator<int*, vector<int> >, less>(…)                  sort<…int…>
 *   sort<__normal_iterator<Order*, vector<Order> >, {lambda()#1}>(…)      sort<…Order…{lambda#1}>
 *   sort<__normal_iterator<Order*, vector<Order> >, {lambda()#2}>(…)      sort<…Order…{lambda#2}>
 *   sort<char*>(…)                                                        sort<char*>
 *
 * Names that are still alike then are numbered. */

#pragma once

#include <glib.h>

/* A label for each of @names, which are valid UTF-8. No two are the same. */
GStrv gv_names_distinguish (const char *const *names, gsize n_names);

/* For each of @keys: 0 if it is the only one with its value, and otherwise its number among those, from 1. */
guint32 *gv_number_equal_keys (const guint64 *keys, gsize n_keys);

/* Takes @label, and returns it with “ #2” unless @number is 0. */
char *gv_label_add_number (char *label, guint32 number);
