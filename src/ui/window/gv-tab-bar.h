/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Filters out the input that crashes the tab bar of libadwaita 1.2, or makes it lose a tab. Tabs can then be
 * dragged along the bar but not out of it, which costs nothing: there is no second window to take them. */

#pragma once

#include <adwaita.h>

void gv_tab_bar_guard (AdwTabBar *bar);
