#include "ui/gv-application.h"
#include "ui/gv-locations.h"

#include <locale.h>

int
main (int argc, char **argv)
{
  g_autoptr (GvApplication) application = NULL;

  (void) setlocale (LC_ALL, "");
  gv_locations_init ();
  g_set_application_name ("Grindview");

  /* A worker is loading by the time that GTK starts, and the locale must not change under it. */
  gtk_disable_setlocale ();

  /* Before 4.14, GTK loads an OpenGL driver even for a renderer that has no use for one. */
  if (g_strcmp0 (g_getenv ("GSK_RENDERER"), "cairo") == 0 && gtk_get_minor_version () < 14)
    g_setenv ("GDK_DEBUG", "gl-disable", FALSE);

  application = gv_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
