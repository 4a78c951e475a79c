#pragma once

#include "core/gv-profile.h"

/* What the recording lacks, in sentences that name the option to use next time. */
GStrv gv_list_advice (GvProfile *profile);
