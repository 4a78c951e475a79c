/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which code without a name is the same in two runs.
 *
 * Such code has only its address, which means nothing in another build, and a profile does not say which
 * build it is of. So the calls must vouch for it. Say the run before has main → app+0x10 → strlen:
 *
 *   main → app+0x10 → strlen    the same address makes the same call: a match
 *   main → app+0x10 → memcpy    other code has moved to that address: no match
 *
 * If most of an object's addresses match, the rest are new or gone. Otherwise the object was rebuilt or
 * loaded elsewhere, and all its unnamed code is pooled and compared as one. */

#pragma once

#include "core/gv-profile.h"

/* Set in the identity of a pool, and in no other. */
#define GV_IDENTITY_POOLED (G_GUINT64_CONSTANT (1) << 63)

/* @identities has one for each function. Those of the functions that are named by an address must stand for
 * their object, and are replaced. */
void gv_match_addresses (GvProfile *const profiles[2], guint64 *identities[2]);
