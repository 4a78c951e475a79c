/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "source/gv-annotator.h"

struct _GvAnnotator
{
  GObject parent_instance;

  GvAnnotationRequest request;
  GvSourceFinder *finder;
  GHashTable *choices;       /* replaced and never changed, since a worker may be reading it */
  GCancellable *cancellable; /* while a worker runs */
  GvAnnotation *annotation;
};

typedef struct
{
  GvAnnotationRequest request;
  GvSourceFinder *finder;
  GHashTable *choices;
} Work;

static guint changed_signal;

G_DEFINE_FINAL_TYPE (GvAnnotator, gv_annotator, G_TYPE_OBJECT)

static void start_work (GvAnnotator *self);

static void
free_work (gpointer data)
{
  Work *work = data;

  g_object_unref (work->request.scope);
  g_object_unref (work->finder);
  g_hash_table_unref (work->choices);
  g_free (work);
}

static void
work_in_thread (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Work *work = data;

  g_task_return_pointer (task, gv_annotation_new (&work->request, work->finder, work->choices, cancellable),
                         (GDestroyNotify) gv_annotation_free);
}

static void
set_annotation (GvAnnotator *self, GvAnnotation *annotation)
{
  GvAnnotation *old = self->annotation;

  self->annotation = annotation;
  g_signal_emit (self, changed_signal, 0);
  g_clear_pointer (&old, gv_annotation_free);
}

static void
work_finished (GObject *object, GAsyncResult *result, gpointer unused)
{
  GvAnnotator *self = GV_ANNOTATOR (object);
  GvAnnotation *annotation = g_task_propagate_pointer (G_TASK (result), NULL);

  g_clear_object (&self->cancellable);
  if (annotation != NULL)
    set_annotation (self, annotation);
  else if (self->request.scope != NULL)
    start_work (self);
}

static void
start_work (GvAnnotator *self)
{
  g_autoptr (GTask) task = NULL;
  Work *work = g_new (Work, 1);

  *work = (Work){ self->request, g_object_ref (self->finder), g_hash_table_ref (self->choices) };
  g_object_ref (work->request.scope);

  self->cancellable = g_cancellable_new ();
  task = g_task_new (self, self->cancellable, work_finished, NULL);
  g_task_set_task_data (task, work, free_work);
  g_task_run_in_thread (task, work_in_thread);
}

void
gv_annotator_request (GvAnnotator *self, const GvAnnotationRequest *request, GvSourceFinder *finder)
{
  g_return_if_fail (request->scope == NULL || (finder != NULL && request->metric != NULL));

  g_set_object (&self->request.scope, request->scope);
  g_set_object (&self->finder, finder);
  self->request = *request;

  g_cancellable_cancel (self->cancellable);
  if (request->scope == NULL)
    set_annotation (self, NULL);
  else if (self->cancellable == NULL)
    start_work (self);
}

static GHashTable *
new_choices (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static void
add_choice (gpointer recorded_path, gpointer path, gpointer choices)
{
  g_hash_table_insert (choices, g_strdup (recorded_path), g_strdup (path));
}

void
gv_annotator_choose (GvAnnotator *self, const char *recorded_path, const char *path)
{
  g_autoptr (GHashTable) old = self->choices;

  self->choices = new_choices ();
  g_hash_table_foreach (old, add_choice, self->choices);
  add_choice ((gpointer) recorded_path, (gpointer) path, self->choices);
}

const GvAnnotationRequest *
gv_annotator_get_request (GvAnnotator *self)
{
  return &self->request;
}

const GvAnnotation *
gv_annotator_get_annotation (GvAnnotator *self)
{
  return self->annotation;
}

gboolean
gv_annotator_is_busy (GvAnnotator *self)
{
  return self->cancellable != NULL;
}

GvAnnotator *
gv_annotator_new (void)
{
  return g_object_new (GV_TYPE_ANNOTATOR, NULL);
}

static void
gv_annotator_finalize (GObject *object)
{
  GvAnnotator *self = GV_ANNOTATOR (object);

  g_clear_object (&self->request.scope);
  g_clear_object (&self->finder);
  g_hash_table_unref (self->choices);
  g_clear_pointer (&self->annotation, gv_annotation_free);
  G_OBJECT_CLASS (gv_annotator_parent_class)->finalize (object);
}

static void
gv_annotator_class_init (GvAnnotatorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gv_annotator_finalize;
  changed_signal =
      g_signal_new ("changed", GV_TYPE_ANNOTATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
gv_annotator_init (GvAnnotator *self)
{
  self->choices = new_choices ();
}
