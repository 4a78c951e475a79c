#include "ui/gv-graph-page.h"

struct _GvGraphPage
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (GvGraphPage, gv_graph_page, ADW_TYPE_BIN)

static void
gv_graph_page_class_init (GvGraphPageClass *klass)
{
}

static void
gv_graph_page_init (GvGraphPage *self)
{
}

GtkWidget *
gv_graph_page_new (GvDocument *document)
{
  return g_object_new (GV_TYPE_GRAPH_PAGE, NULL);
}

void
gv_graph_page_export_async (GvGraphPage *self, const char *path, GCancellable *cancellable,
                            GAsyncReadyCallback callback, gpointer user_data)
{
}

GBytes *
gv_graph_page_export_finish (GvGraphPage *self, GAsyncResult *result, GError **error)
{
  return NULL;
}
