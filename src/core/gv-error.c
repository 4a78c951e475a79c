/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/gv-error.h"

#include <glib/gi18n.h>

GQuark
gv_error_quark (void)
{
  return g_quark_from_static_string ("gv-error-quark");
}

gboolean
gv_fail (GError **error, GvError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (GV_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
gv_fail_overflow (GError **error)
{
  return gv_fail (error, GV_ERROR_LIMIT, _("A number or a sum overflows the limit of 64 bits."));
}

gboolean
gv_fail_too_deep (GError **error)
{
  return gv_fail (error, GV_ERROR_LIMIT, _("A stack is deeper than the limit of 100,000 frames."));
}

gboolean
gv_fail_too_long (GError **error)
{
  return gv_fail (error, GV_ERROR_LIMIT, _("A line or a name is longer than the limit of 16 MiB."));
}
