/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A function's name taken apart into its qualified name and the details that were left out of that:
 *
 *   void std::vector<long>::push_back(long) const    std::vector::push_back, “<long>”, “(long)”, “ const”
 *   <shop::Cart as core::fmt::Debug>::fmt            shop::Cart::fmt, “core::fmt::Debug” */

#pragma once

#include "core/gv-array.h"

#define GV_MAX_DETAILS 32

typedef enum
{
  GV_DETAIL_GROUP, /* template arguments or parameters, with their brackets */
  GV_DETAIL_WORD,  /* a qualifier, a compiler's suffix or a symbol version */
  GV_DETAIL_ASIDE, /* has no place within the qualified name: a Rust trait, the file of a script */
} GvDetailKind;

typedef struct
{
  GvDetailKind kind;
  const char *start; /* in the name */
  const char *end;
  gsize offset; /* in the outline's text */
} GvDetail;

/* Starts zeroed, and can be used for one name after another. */
typedef struct
{
  GString *text;
  GvDetail details[GV_MAX_DETAILS];
  guint n_details;
} GvOutline;

void gv_outline_read (GvOutline *self, const char *name);
void gv_outline_clear (GvOutline *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GvOutline, gv_outline_clear)

/* Moves the path that some profilers of scripts put after a name into the details. */
void gv_outline_cut_path (GvOutline *self, const char *name);

/* The length of the hash at @text, or of anything else that a build adds to a name; 0 if there is none. */
gsize gv_match_hash (const char *text);
gsize gv_match_build_detail (const char *text);

/* Skips the group in <>, () or {} at @text; NULL if it never closes. */
const char *gv_skip_group (const char *text);

/* Unlike GLib's, this never measures the whole text, which would make a walk along it quadratic. */
static inline gboolean
gv_starts_with (const char *text, const char *prefix)
{
  return *text == *prefix && strncmp (text, prefix, strlen (prefix)) == 0;
}

static inline gboolean
gv_is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar) c >= 0x80;
}

static inline const char *
gv_skip_word (const char *text)
{
  while (gv_is_word_character (*text))
    text++;
  return text;
}
