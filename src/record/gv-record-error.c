/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "record/gv-record-error.h"

GQuark
gv_record_error_quark (void)
{
  return g_quark_from_static_string ("gv-record-error-quark");
}
