/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define GV_RECORD_ERROR (gv_record_error_quark ())

typedef enum
{
  GV_RECORD_ERROR_NO_VALGRIND,
  GV_RECORD_ERROR_BAD_PROGRAM,
  GV_RECORD_ERROR_BAD_ARGUMENTS,
  GV_RECORD_ERROR_BAD_FOLDER,
  GV_RECORD_ERROR_PROGRAM_FAILED, /* There is a profile all the same. */
  GV_RECORD_ERROR_NO_PROFILE,
} GvRecordError;

GQuark gv_record_error_quark (void);
