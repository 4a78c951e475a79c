/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "query/gv-refusal.h"

#include <glib/gi18n.h>

gboolean
gv_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (error != NULL && *error == NULL)
    *error = g_error_new_valist (GV_REFUSAL, G_OPTION_ERROR_BAD_VALUE, format, arguments);
  va_end (arguments);
  return FALSE;
}

gboolean
gv_refuse_choice (GError **error, const char *option, const char *value, const char *const *choices)
{
  g_autofree char *list = g_strjoinv (", ", (char **) choices);

  return gv_refuse (error, _("“%s” is not a value of %s. Choose from: %s."), value, option, list);
}
