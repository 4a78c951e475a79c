#include "config.h"

#include "export/gv-save.h"

#include "core/gv-error.h"
#include "core/gv-name.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

static gboolean
is_one_of (const GStatBuf *target, GPtrArray *profiles)
{
  for (guint i = 0; i < profiles->len; i++)
    {
      GFile *file = g_ptr_array_index (profiles, i);
      const char *path = file != NULL ? g_file_peek_path (file) : NULL;
      GStatBuf profile;

      if (path != NULL && g_stat (path, &profile) == 0 && profile.st_dev == target->st_dev &&
          profile.st_ino == target->st_ino)
        return TRUE;
    }
  return FALSE;
}

static const char *
explain (const GError *error)
{
  static const struct
  {
    int code;
    int number;
  } causes[] = {
    { G_FILE_ERROR_NOENT, ENOENT },
    { G_FILE_ERROR_ACCES, EACCES },
    { G_FILE_ERROR_NOSPC, ENOSPC },
    { G_FILE_ERROR_ROFS, EROFS },
  };

  /* GLib's own message names its temporary file. */
  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    if (g_error_matches (error, G_FILE_ERROR, causes[i].code))
      return g_strerror (causes[i].number);
  return error->message;
}

/* Sets errno on failure. GLib would not follow a link. */
static gboolean
write_in_place (const char *path, const char *data, gsize size)
{
  FILE *file = g_fopen (path, "we");
  gboolean is_written;

  if (file == NULL)
    return FALSE;
  is_written = size == 0 || fwrite (data, 1, size, file) == size;
  return fclose (file) == 0 && is_written;
}

gboolean
gv_save (const char *path, GBytes *contents, GPtrArray *profiles, GError **error)
{
  g_autofree char *name = gv_text_make_printable (path);
  g_autofree char *resolved = realpath (path, NULL);
  g_autoptr (GError) failure = NULL;
  GStatBuf target = { .st_mode = S_IFREG | 0666 };
  gboolean exists = g_stat (path, &target) == 0;
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);

  if (exists && is_one_of (&target, profiles))
    return gv_fail (error, GV_ERROR_UNAVAILABLE,
                    _("Could not write %s: it is the profile itself. Choose another name."), name);
  if (exists && g_access (path, W_OK) != 0)
    return gv_fail (error, GV_ERROR_UNAVAILABLE, _("Could not write %s: %s"), name, g_strerror (errno));

  /* A device, a pipe or a link that leads to no name, such as /dev/stdout, is written to and not replaced. */
  if (resolved != NULL ? !S_ISREG (target.st_mode) : g_file_test (path, G_FILE_TEST_IS_SYMLINK))
    return write_in_place (path, data, size) ||
           gv_fail (error, GV_ERROR_UNAVAILABLE, _("Could not write %s: %s"), name, g_strerror (errno));

  if (g_file_set_contents_full (resolved != NULL ? resolved : path, data != NULL ? data : "", (gssize) size,
                                G_FILE_SET_CONTENTS_CONSISTENT, (int) target.st_mode & 0777, &failure))
    return TRUE;
  return gv_fail (error, GV_ERROR_UNAVAILABLE, _("Could not write %s: %s"), name, explain (failure));
}
