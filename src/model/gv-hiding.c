#include "model/gv-hiding.h"

typedef enum
{
  STANDING_NONE,
  STANDING_HIDDEN,
  STANDING_SHOWN
} Standing;

typedef struct
{
  char *rule;
  Standing standing;
} Step;

struct _GvHiding
{
  GObject parent_instance;

  GSettings *settings;
  GArray *undo; /* Step */
};

static const char *const keys[] = { [STANDING_HIDDEN] = "hidden-code", [STANDING_SHOWN] = "shown-code" };

G_DEFINE_FINAL_TYPE (GvHiding, gv_hiding, G_TYPE_OBJECT)

static void
step_clear (gpointer data)
{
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
  GvHiding *self = g_object_new (GV_TYPE_HIDING, NULL);

  self->settings = g_object_ref (settings);
  return self;
}

static Standing
get_standing (GvHiding *self, const char *rule)
{
  for (Standing standing = STANDING_HIDDEN; standing <= STANDING_SHOWN; standing++)
    {
      g_auto (GStrv) rules = g_settings_get_strv (self->settings, keys[standing]);

      if (g_strv_contains ((const char *const *) rules, rule))
        return standing;
    }
  return STANDING_NONE;
}

static void
set_standing (GvHiding *self, const char *rule, Standing wanted)
{
  for (Standing standing = STANDING_HIDDEN; standing <= STANDING_SHOWN; standing++)
    {
      g_auto (GStrv) rules = g_settings_get_strv (self->settings, keys[standing]);
      g_autoptr (GPtrArray) kept = g_ptr_array_new_null_terminated (1, NULL, TRUE);

      for (guint i = 0; rules[i] != NULL; i++)
        if (!g_str_equal (rules[i], rule))
          g_ptr_array_add (kept, rules[i]);
      if (standing == wanted)
        g_ptr_array_add (kept, (gpointer) rule);
      g_settings_set_strv (self->settings, keys[standing],
                           kept->len > 0 ? (const char *const *) kept->pdata : NULL);
    }
}

static void
change (GvHiding *self, const char *rule, Standing wanted)
{
  Step step = { g_strdup (rule), get_standing (self, rule) };

  g_array_append_val (self->undo, step);
  set_standing (self, step.rule, wanted);
}

void
gv_hiding_hide (GvHiding *self, const char *rule)
{
  change (self, rule, STANDING_HIDDEN);
}

void
gv_hiding_show (GvHiding *self, const char *rule)
{
  change (self, rule, get_standing (self, rule) == STANDING_HIDDEN ? STANDING_NONE : STANDING_SHOWN);
}

void
gv_hiding_forget (GvHiding *self, const char *rule)
{
  change (self, rule, STANDING_NONE);
}

gboolean
gv_hiding_can_undo (GvHiding *self)
{
  return self->undo->len > 0;
}

void
gv_hiding_undo (GvHiding *self)
{
  const Step *step;

  if (self->undo->len == 0)
    return;

  step = &g_array_index (self->undo, Step, self->undo->len - 1);
  set_standing (self, step->rule, step->standing);
  g_array_set_size (self->undo, self->undo->len - 1);
}
