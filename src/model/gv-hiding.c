/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "model/gv-hiding.h"

/* Which list of the settings holds a rule. */
typedef enum
{
  STANDING_HIDDEN,
  STANDING_SHOWN,
  N_LISTS,
  STANDING_NONE,
} Standing;

typedef struct
{
  char *program;
  char *rule;
  Standing standings[GV_N_REACHES];
} Step;

struct _GvHiding
{
  GObject parent_instance;

  GSettings *settings;
  GArray *undo; /* Step */
};

static const char *const keys[GV_N_REACHES][N_LISTS] = {
  [GV_THIS_PROGRAM] = { [STANDING_HIDDEN] = "hidden-code-by-program",
                        [STANDING_SHOWN] = "shown-code-by-program" },
  [GV_ALL_PROGRAMS] = { [STANDING_HIDDEN] = "hidden-code", [STANDING_SHOWN] = "shown-code" },
};

G_DEFINE_FINAL_TYPE (GvHiding, gv_hiding, G_TYPE_OBJECT)

GVariant *
gv_rules_read (GSettings *settings)
{
  g_auto (GVariantDict) rules = G_VARIANT_DICT_INIT (NULL);

  for (GvReach reach = 0; reach < GV_N_REACHES; reach++)
    for (Standing standing = 0; standing < N_LISTS; standing++)
      {
        g_autoptr (GVariant) value = g_settings_get_value (settings, keys[reach][standing]);

        g_variant_dict_insert_value (&rules, keys[reach][standing], value);
      }
  return g_variant_ref_sink (g_variant_dict_end (&rules));
}

gboolean
gv_rules_are_stored_in (const char *settings_key)
{
  return g_str_has_prefix (settings_key, keys[GV_ALL_PROGRAMS][STANDING_HIDDEN]) ||
         g_str_has_prefix (settings_key, keys[GV_ALL_PROGRAMS][STANDING_SHOWN]);
}

static GStrv
list_rules (GVariant *rules, const char *program, GvReach reach, Standing standing)
{
  g_autoptr (GVariant) value = g_variant_lookup_value (rules, keys[reach][standing], NULL);
  GStrv list;

  if (reach == GV_ALL_PROGRAMS)
    return g_variant_dup_strv (value, NULL);
  return g_variant_lookup (value, program, "^as", &list) ? list : g_new0 (char *, 1);
}

static Standing
get_standing (GVariant *rules, const char *program, GvReach reach, const char *rule)
{
  for (Standing standing = 0; standing < N_LISTS; standing++)
    {
      g_auto (GStrv) list = list_rules (rules, program, reach, standing);

      if (g_strv_contains ((const char *const *) list, rule))
        return standing;
    }
  return STANDING_NONE;
}

GvReach
gv_rules_get_reach (GVariant *rules, const char *program, const char *rule)
{
  return get_standing (rules, program, GV_THIS_PROGRAM, rule) != STANDING_NONE ? GV_THIS_PROGRAM
                                                                               : GV_ALL_PROGRAMS;
}

static GStrv
list_rules_that_hold (GVariant *rules, const char *program, Standing standing)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) common = list_rules (rules, program, GV_ALL_PROGRAMS, standing);
  g_auto (GStrv) own = list_rules (rules, program, GV_THIS_PROGRAM, standing);

  for (guint i = 0; common[i] != NULL; i++)
    if (gv_rules_get_reach (rules, program, common[i]) == GV_ALL_PROGRAMS)
      g_strv_builder_add (builder, common[i]);
  g_strv_builder_addv (builder, (const char **) own);
  return g_strv_builder_end (builder);
}

void
gv_rules_fill_filter (GVariant *rules, const char *program, GvFilter *filter)
{
  g_strfreev (filter->hidden);
  g_strfreev (filter->shown);
  filter->hidden = list_rules_that_hold (rules, program, STANDING_HIDDEN);
  filter->shown = list_rules_that_hold (rules, program, STANDING_SHOWN);
}

static void
step_clear (gpointer data)
{
  g_free (((Step *) data)->program);
  g_free (((Step *) data)->rule);
}

static void
gv_hiding_finalize (GObject *object)
{
  GvHiding *self = GV_HIDING (object);

  g_object_unref (self->settings);
  g_array_unref (self->undo);

  G_OBJECT_CLASS (gv_hiding_parent_class)->finalize (object);
}

static void
gv_hiding_class_init (GvHidingClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_hiding_finalize;
}

static void
gv_hiding_init (GvHiding *self)
{
  self->undo = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (self->undo, step_clear);
}

GvHiding *
gv_hiding_new (GSettings *settings)
{
  GvHiding *self;

  g_return_val_if_fail (G_IS_SETTINGS (settings), NULL);

  self = g_object_new (GV_TYPE_HIDING, NULL);
  self->settings = g_object_ref (settings);
  return self;
}

static void
store_for_program (GSettings *settings, const char *key, const char *program, GStrv list)
{
  g_autoptr (GVariant) old = g_settings_get_value (settings, key);
  GVariantBuilder builder;

  g_variant_builder_init (&builder, g_variant_get_type (old));
  for (gsize i = 0; i < g_variant_n_children (old); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (old, i);
      const char *other;

      g_variant_get_child (entry, 0, "&s", &other);
      if (!g_str_equal (other, program))
        g_variant_builder_add_value (&builder, entry);
    }
  if (list[0] != NULL)
    g_variant_builder_add (&builder, "{s^as}", program, list);
  g_settings_set_value (settings, key, g_variant_builder_end (&builder));
}

static void
store_rule (GvHiding *self, const Step *step, GvReach reach, Standing standing)
{
  g_autoptr (GVariant) rules = gv_rules_read (self->settings);
  g_auto (GStrv) old = list_rules (rules, step->program, reach, standing);
  gboolean is_wanted = step->standings[reach] == standing;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) new = NULL;

  if (g_strv_contains ((const char *const *) old, step->rule) == is_wanted)
    return;

  for (guint i = 0; old[i] != NULL; i++)
    if (!g_str_equal (old[i], step->rule))
      g_strv_builder_add (builder, old[i]);
  if (is_wanted)
    g_strv_builder_add (builder, step->rule);
  new = g_strv_builder_end (builder);

  if (reach == GV_ALL_PROGRAMS)
    g_settings_set_strv (self->settings, keys[reach][standing], (const char *const *) new);
  else
    store_for_program (self->settings, keys[reach][standing], step->program, new);
}

static void
store (GvHiding *self, const Step *step)
{
  for (GvReach reach = 0; reach < GV_N_REACHES; reach++)
    for (Standing standing = 0; standing < N_LISTS; standing++)
      store_rule (self, step, reach, standing);
}

/* Saves for undo where @rule stands now. Returns a copy, which borrows its strings, for the caller to change
 * and store. */
static Step
begin_step (GvHiding *self, const char *program, const char *rule)
{
  g_autoptr (GVariant) rules = gv_rules_read (self->settings);
  Step step = { g_strdup (program), g_utf8_make_valid (rule, -1) };

  for (GvReach reach = 0; reach < GV_N_REACHES; reach++)
    step.standings[reach] = get_standing (rules, program, reach, step.rule);
  g_array_append_val (self->undo, step);
  return step;
}

void
gv_hiding_hide (GvHiding *self, const char *program, GvReach reach, const char *rule)
{
  Step step = begin_step (self, program, rule);

  step.standings[GV_THIS_PROGRAM] = STANDING_NONE;
  step.standings[reach] = STANDING_HIDDEN;
  store (self, &step);
}

void
gv_hiding_show (GvHiding *self, const char *program, GvReach reach, const char *rule)
{
  Step step = begin_step (self, program, rule);
  gboolean dropping_is_enough =
      step.standings[reach] == STANDING_HIDDEN &&
      (reach == GV_ALL_PROGRAMS || step.standings[GV_ALL_PROGRAMS] != STANDING_HIDDEN);

  step.standings[GV_THIS_PROGRAM] = STANDING_NONE;
  step.standings[reach] = dropping_is_enough ? STANDING_NONE : STANDING_SHOWN;
  store (self, &step);
}

void
gv_hiding_forget (GvHiding *self, const char *program, const char *rule)
{
  Step step = begin_step (self, program, rule);

  step.standings[step.standings[GV_THIS_PROGRAM] != STANDING_NONE ? GV_THIS_PROGRAM : GV_ALL_PROGRAMS] =
      STANDING_NONE;
  store (self, &step);
}

gboolean
gv_hiding_can_undo (GvHiding *self)
{
  return self->undo->len > 0;
}

void
gv_hiding_undo (GvHiding *self)
{
  if (self->undo->len == 0)
    return;

  store (self, &g_array_index (self->undo, Step, self->undo->len - 1));
  g_array_set_size (self->undo, self->undo->len - 1);
}
