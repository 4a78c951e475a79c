#pragma once

#include <adwaita.h>

/* Lets tabs be dragged along @bar, but not out of it. There is no second window to take them, and
 * libadwaita 1.2 crashes or loses a tab that leaves and comes back quickly. */
void gv_tab_bar_keep_tabs (AdwTabBar *bar);
