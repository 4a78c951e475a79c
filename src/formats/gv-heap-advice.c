/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "formats/gv-loader.h"

#include <glib/gi18n.h>

const char *
gv_advise_on_empty_heap (void)
{
  return _("Valgrind saw no allocation. If the program has its own malloc, record with --soname-synonyms=somalloc=NONE. If it is linked with -static, link it dynamically, or record with --tool=massif --pages-as-heap=yes.");
}
