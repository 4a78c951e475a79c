/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The details of a name as words and signs: “<std::pair<shop::Order*, int> >” gives < pair < Order * , int >
 * >. */

#pragma once

#include "core/gv-strings.h"
#include "core/names/gv-outline.h"

typedef enum
{
  GV_TOKEN_SIGN, /* a bracket, a comma, a star, or a keyword of Rust */
  GV_TOKEN_WORD,
  GV_TOKEN_DEFAULT, /* stands for a whole template argument that nobody would write: “allocator” */
} GvTokenKind;

typedef struct
{
  guint32 text; /* a string: “Order” */
  guint32 path; /* a string: “shop::Order” */
  guint8 detail;
  guint8 kind;
  guint8 follows_space;
} GvToken;

typedef GV_ARRAY (GvToken) GvTokens;

/* Appends the tokens of all of @outline's details, up to a few hundred. */
void gv_tokens_read (GvTokens *self, GvStrings *strings, const GvOutline *outline);
