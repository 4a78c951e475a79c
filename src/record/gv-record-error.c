#include "record/gv-record-error.h"

G_DEFINE_QUARK (gv - record - error - quark, gv_record_error)
