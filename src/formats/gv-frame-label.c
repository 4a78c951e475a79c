/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "formats/gv-frame-label.h"

#include "formats/input/gv-scan.h"

typedef struct
{
  guint64 address;
  guint64 line;
  GvText name;
  GvText file;
  GvText object;
  gboolean has_location;
} Label;

static const char unknown[] = "???";
static const GvText unknown_name = { unknown, unknown + sizeof unknown - 1 };

static gboolean
take_number_suffix (GvText *text, guint64 *number)
{
  const char *digits = text->end;

  while (digits > text->start && gv_is_digit (digits[-1]))
    digits--;
  if (digits == text->start || digits[-1] != ':' || gv_scan_decimal (digits, number) != text->end)
    return FALSE;
  text->end = digits - 1;
  return TRUE;
}

static gboolean
read_location (Label *label, GvText location)
{
  /* Valgrind 3.4 and older say “within” where they know no function. */
  if (gv_text_skip (&location, "in ") || gv_text_skip (&location, "within "))
    label->object = location;
  else if (take_number_suffix (&location, &label->line))
    {
      /* If there is a second number, the first was a column. */
      take_number_suffix (&location, &label->line);
      label->file = location;
    }
  else if (*location.start == '/' || gv_text_equals (location, unknown))
    label->object = location;
  else
    return FALSE;
  return TRUE;
}

/* The bracket that matches the one at the end of @text, or NULL. */
static const char *
find_last_group (GvText text)
{
  gsize depth = 0;

  if (text.start == text.end || text.end[-1] != ')')
    return NULL;
  for (const char *p = text.end; p-- > text.start;)
    {
      if (*p == ')')
        depth++;
      else if (*p == '(' && --depth == 0)
        return p;
    }
  return NULL;
}

static Label
parse (GvText text)
{
  Label label = { .name = gv_text_trim (text) };
  GvText rest = label.name;
  const char *group;

  if (strncmp (rest.start, "0x", 2) == 0 &&
      (rest.start = gv_scan_number (rest.start, &label.address)) != NULL && gv_text_skip (&rest, ":"))
    label.name = gv_text_trim (rest);
  else
    label.address = 0;

  group = find_last_group (label.name);
  label.has_location = group != NULL && (group == label.name.start || group[-1] == ' ') &&
                       read_location (&label, (GvText){ group + 1, label.name.end - 1 });
  if (label.has_location)
    label.name = group > label.name.start ? (GvText){ label.name.start, group - 1 } : unknown_name;
  return label;
}

static guint32
intern_location (GvStrings *strings, GvText text)
{
  if (text.start == text.end || gv_text_equals (text, unknown))
    return 0;
  return gv_strings_intern (strings, text.start, gv_text_get_length (text));
}

/* Code without a symbol goes by its address. As “???” it would all be one function. */
static guint32
intern_name (GvStrings *strings, const Label *label)
{
  char address[sizeof "0x" + 2 * sizeof label->address];

  if (label->address == 0 || !(gv_text_equals (label->name, unknown) || label->name.start == label->name.end))
    return gv_strings_intern (strings, label->name.start, gv_text_get_length (label->name));

  g_snprintf (address, sizeof address, "0x%" G_GINT64_MODIFIER "x", label->address);
  return gv_strings_intern_text (strings, address);
}

guint32
gv_frame_label_add (GvBuilder *builder, GvText text)
{
  GvStrings *strings = builder->profile->strings;
  Label label = parse (text);
  GvFunction function = {
    .name = intern_name (strings, &label),
    .file = intern_location (strings, label.file),
    .object = intern_location (strings, label.object),
  };
  GvFrame frame = { label.address, gv_builder_intern_function (builder, &function),
                    label.line <= G_MAXINT32 ? (guint32) label.line : 0 };

  return gv_builder_add_frame (builder, frame);
}

gboolean
gv_frame_label_is_whole (GvText label)
{
  Label parsed = parse (label);

  return parsed.has_location || gv_text_equals (parsed.name, unknown);
}
