#include "ui/gv-source-pane.h"

struct _GvSourcePane
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (GvSourcePane, gv_source_pane, ADW_TYPE_BIN)

static void
gv_source_pane_class_init (GvSourcePaneClass *klass)
{
}

static void
gv_source_pane_init (GvSourcePane *self)
{
}

GtkWidget *
gv_source_pane_new (GvDocument *document)
{
  return g_object_new (GV_TYPE_SOURCE_PANE, NULL);
}

void
gv_source_pane_show (GvSourcePane *self, GvScope *scope, guint32 snapshot, guint32 function, guint32 file,
                     guint32 line)
{
}

void
gv_source_pane_open_editor (GvSourcePane *self)
{
}
