/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "export/gv-text-format.h"

#include "core/gv-array.h"
#include "core/names/gv-name.h"

#include <json-glib/json-glib.h>

static gboolean
is_plain_json (const char *text)
{
  while (g_ascii_isprint (*text) && *text != '"' && *text != '\\')
    text++;
  return *text == '\0';
}

static void
append_json (GString *out, const char *text)
{
  g_autoptr (JsonNode) node = NULL;
  g_autofree char *quoted = NULL;

  /* Nearly all names need no escapes, and a million would take seconds in json-glib's generator. */
  if (is_plain_json (text))
    {
      g_string_append_c (g_string_append (g_string_append_c (out, '"'), text), '"');
      return;
    }

  node = json_node_init_string (json_node_alloc (), text);
  quoted = json_to_string (node, FALSE);

  /* json-glib lets U+001F through, and the controls of Latin-1, which some terminals act on. */
  for (const char *p = quoted; *p != '\0'; p = g_utf8_next_char (p))
    if (g_unichar_iscntrl (g_utf8_get_char (p)))
      g_string_append_printf (out, "\\u%04x", g_utf8_get_char (p));
    else
      g_string_append_unichar (out, g_utf8_get_char (p));
}

static void
append_csv (GString *out, const char *text)
{
  char first = text[strspn (text, " ")];

  g_string_append_c (out, '"');
  if (first != '\0' && strchr ("=+-@", first) != NULL)
    g_string_append_c (out, '\'');
  for (const char *quote; (quote = strchr (text, '"')) != NULL; text = quote + 1)
    g_string_append (g_string_append_len (out, text, quote - text), "\"\"");
  g_string_append_c (g_string_append (out, text), '"');
}

static void
append_markdown (GString *out, const char *text)
{
  for (const char *p = text; *p != '\0'; p++)
    {
      gboolean is_within_word = p > text && g_ascii_isalnum (p[-1]) && g_ascii_isalnum (p[1]);

      if (*p == '<' || *p == '>' || *p == '&')
        g_string_append (out, *p == '<' ? "&lt;" : *p == '>' ? "&gt;" : "&amp;");
      else if (strchr ("\\`*[]|~$", *p) != NULL || (*p == '_' && !is_within_word))
        g_string_append_c (g_string_append_c (out, '\\'), *p);
      else
        g_string_append_c (out, *p);
    }
}

void
gv_append_quoted (GString *out, GvTextFormat format, const char *text)
{
  g_autofree char *printable = format != GV_FORMAT_JSON ? gv_text_make_printable (text) : NULL;

  if (format == GV_FORMAT_JSON)
    append_json (out, text);
  else if (format == GV_FORMAT_CSV)
    append_csv (out, printable);
  else if (format == GV_FORMAT_MARKDOWN)
    append_markdown (out, printable);
  else
    g_string_append (out, printable);
}

void
gv_append_json_key (GString *out, const char *key)
{
  if (out->len > 0 && out->str[out->len - 1] != '{' && out->str[out->len - 1] != '[')
    g_string_append (out, ", ");
  if (key != NULL)
    {
      append_json (out, key);
      g_string_append (out, ": ");
    }
}

void
gv_append_json_string (GString *out, const char *key, const char *text)
{
  gv_append_json_key (out, key);
  append_json (out, text);
}

void
gv_append_json_number (GString *out, const char *key, GvValue value)
{
  gv_append_json_key (out, key);
  gv_figure_append_plain (out, gv_figure_exact (value));
}

void
gv_append_json_strings (GString *out, const char *key, const char *const *texts, gsize count)
{
  gv_append_json_key (out, key);
  g_string_append_c (out, '[');
  for (gsize i = 0; i < count; i++)
    gv_append_json_string (out, NULL, texts[i]);
  g_string_append_c (out, ']');
}

typedef struct
{
  gsize width;
  gboolean holds_figures;
} Column;

struct _GvGrid
{
  GvTextFormat format;
  GString *cells; /* each ends with a NUL */
  GV_ARRAY (Column) columns;
  gsize next_column;
};

GvGrid *
gv_grid_new (GvTextFormat format)
{
  GvGrid *self = g_new0 (GvGrid, 1);

  self->format = format;
  self->cells = g_string_new (NULL);
  return self;
}

void
gv_grid_free (GvGrid *self)
{
  g_string_free (self->cells, TRUE);
  gv_array_clear (&self->columns);
  g_free (self);
}

static gsize
measure (const char *text)
{
  gsize width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    width += (guchar) *text < 0x80                            ? 1
             : g_unichar_iszerowidth (g_utf8_get_char (text)) ? 0
                                                              : 1 + g_unichar_iswide (g_utf8_get_char (text));
  return width;
}

static void
end_cell (GvGrid *self, gsize start, gboolean is_figure)
{
  Column *column;

  if (self->next_column == self->columns.len)
    gv_array_extend_zeroed (&self->columns, 1);

  column = &self->columns.data[self->next_column++];
  column->width =
      self->format == GV_FORMAT_TEXT ? MAX (column->width, measure (self->cells->str + start)) : 0;
  column->holds_figures |= is_figure;
  g_string_append_c (self->cells, '\0');
}

void
gv_grid_add_text (GvGrid *self, const char *text)
{
  gsize start = self->cells->len;

  gv_append_quoted (self->cells, self->format, text);
  end_cell (self, start, FALSE);
}

void
gv_grid_take_figure (GvGrid *self, char *text)
{
  gsize start = self->cells->len;

  g_string_append (self->cells, text);
  end_cell (self, start, TRUE);
  g_free (text);
}

void
gv_grid_add_figure (GvGrid *self, GvFigure figure, GvUnit unit)
{
  gsize start = self->cells->len;

  if (self->format != GV_FORMAT_CSV)
    {
      gv_grid_take_figure (self, gv_figure_format (figure, unit));
      return;
    }
  gv_figure_append_plain (self->cells, figure);
  end_cell (self, start, TRUE);
}

void
gv_grid_end_row (GvGrid *self)
{
  self->next_column = 0;
}

static void
write_aligned (GString *out, const char *text, Column column, gboolean is_last)
{
  int padding = (int) (column.width - measure (text));

  if (column.holds_figures)
    g_string_append_printf (out, "%*s%s", padding, "", text);
  else
    g_string_append_printf (out, "%s%*s", text, is_last ? 0 : padding, "");
}

static void
write_markdown_rule (GvGrid *self, GString *out)
{
  for (gsize i = 0; i < self->columns.len; i++)
    g_string_append (out, self->columns.data[i].holds_figures ? "| ---: " : "| --- ");
  g_string_append (out, "|\n");
}

void
gv_grid_write (GvGrid *self, GString *out)
{
  const char *text = self->cells->str;

  for (guint i = 0; text < self->cells->str + self->cells->len; text += strlen (text) + 1, i++)
    {
      gsize column = i % self->columns.len;
      gboolean is_last = column + 1 == self->columns.len;

      if (self->format == GV_FORMAT_MARKDOWN)
        g_string_append_printf (out, "| %s %s", text, is_last ? "|\n" : "");
      else if (self->format == GV_FORMAT_CSV)
        g_string_append_c (g_string_append (out, text), is_last ? '\n' : ',');
      else
        {
          write_aligned (out, text, self->columns.data[column], is_last);
          g_string_append (out, is_last ? "\n" : "  ");
        }

      if (self->format == GV_FORMAT_MARKDOWN && i + 1 == self->columns.len)
        write_markdown_rule (self, out);
    }
}

GvTextFormat
gv_text_format_for_path (const char *path)
{
  g_autofree char *name = g_ascii_strdown (path, -1);

  return g_str_has_suffix (name, ".json") ? GV_FORMAT_JSON
         : g_str_has_suffix (name, ".md") ? GV_FORMAT_MARKDOWN
                                          : GV_FORMAT_CSV;
}
