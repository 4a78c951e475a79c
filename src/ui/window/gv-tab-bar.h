/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Keeps from @bar the input that crashes libadwaita 1.2 or makes it lose a tab. Tabs can then be dragged
 * along the bar but not out of it, which costs nothing: there is no second window to take them. */
void gv_tab_bar_guard (AdwTabBar *bar);
