/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "ui/details/gv-source-menu.h"

#include "core/names/gv-name.h"
#include "ui/gv-menus.h"

#include <glib/gi18n.h>

#define MAX_LABEL_CHARACTERS 56

/* A long path loses its start, since paths differ most at their ends. Underscores are doubled, or they would
 * mark mnemonics. */
static void
add_choice (GMenu *section, const char *text, const char *action, guint32 index)
{
  g_autofree char *printable = gv_text_make_printable (text);
  glong excess = g_utf8_strlen (printable, -1) - MAX_LABEL_CHARACTERS;
  g_autoptr (GString) label = g_string_new (excess > 0 ? "…" : "");

  g_string_append (label, g_utf8_offset_to_pointer (printable, MAX (excess, 0)));
  g_string_replace (label, "_", "__", 0);
  gv_menu_append_with_target (section, label->str, action, g_variant_new_uint32 (index));
}

GMenuModel *
gv_source_menu_new (const GvAnnotation *annotation)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) files = g_menu_new ();
  g_autoptr (GMenu) candidates = g_menu_new ();
  g_autoptr (GMenu) folders = g_menu_new ();
  g_autoptr (GMenuItem) forget = g_menu_item_new (_("_Forget Source Folders"), "source.forget-folders");

  for (guint32 i = 0; i < annotation->files.len; i++)
    add_choice (files, annotation->files.data[i].label, "source.file", i);
  if (annotation->files.len > 1)
    g_menu_append_section (menu, _("Files with Code of This Function"), G_MENU_MODEL (files));

  for (guint32 i = 0; i < annotation->candidates->len; i++)
    add_choice (candidates, annotation->candidates->pdata[i], "source.candidate", i);
  if (annotation->candidates->len > 0)
    g_menu_append_section (menu, _("Found on This Computer"), G_MENU_MODEL (candidates));

  g_menu_append (folders, _("_Add Source Folder…"), "source.add-folder");
  g_menu_item_set_attribute (forget, "hidden-when", "s", "action-disabled");
  g_menu_append_item (folders, forget);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (folders));
  return G_MENU_MODEL (menu);
}

guint32
gv_source_menu_get_file (const GvAnnotation *annotation)
{
  for (guint32 i = 0; i < annotation->files.len; i++)
    if (annotation->files.data[i].file == annotation->file)
      return i;
  return GV_NONE;
}

guint32
gv_source_menu_get_candidate (const GvAnnotation *annotation)
{
  guint index;

  return annotation->path != NULL && g_ptr_array_find_with_equal_func (annotation->candidates,
                                                                       annotation->path, g_str_equal, &index)
             ? index
             : GV_NONE;
}
