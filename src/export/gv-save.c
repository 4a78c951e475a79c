/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "export/gv-save.h"

#include "core/gv-error.h"
#include "core/names/gv-name.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_LINKS 40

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

/* The open descriptor that @path leads to, as /dev/stdout and /dev/fd/3 do; or -1. */
static int
find_descriptor (const char *path)
{
  g_autofree char *descriptors = realpath ("/proc/self/fd", NULL);
  g_autofree char *link = g_strdup (path);

  for (int i = 0; i < MAX_LINKS && descriptors != NULL; i++)
    {
      g_autofree char *parent = g_path_get_dirname (link);
      g_autofree char *folder = realpath (parent, NULL);
      g_autofree char *target = g_file_read_link (link, NULL);
      guint64 number;

      if (folder == NULL || target == NULL)
        break;
      if (g_str_equal (folder, descriptors) &&
          g_ascii_string_to_unsigned (gv_path_get_base (link), 10, 0, G_MAXINT, &number, NULL))
        return (int) number;
      g_free (link);
      link = g_path_is_absolute (target) ? g_strdup (target) : g_build_filename (folder, target, NULL);
    }
  return -1;
}

/* Closes @descriptor, which is -1 if opening failed. Sets errno on failure. */
static gboolean
write_and_close (int descriptor, const char *data, gsize size)
{
  gssize written = 0;
  int cause;

  if (descriptor < 0)
    return FALSE;
  for (; size > 0 && (written = TEMP_FAILURE_RETRY (write (descriptor, data, size))) >= 0; size -= written)
    data += written;

  cause = errno;
  if (close (descriptor) != 0)
    return FALSE;
  errno = cause;
  return written >= 0;
}

gboolean
gv_save (const char *path, GBytes *contents, GPtrArray *profiles, GError **error)
{
  g_autofree char *name = gv_text_make_printable (path);
  g_autofree char *resolved = realpath (path, NULL);
  g_autoptr (GError) failure = NULL;
  GStatBuf target = { .st_mode = S_IFREG | 0666 };
  gboolean exists = g_stat (path, &target) == 0;
  int descriptor = find_descriptor (path);
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);

  /* A terminal or a socket can be both the input and the output. */
  if (exists && S_ISREG (target.st_mode) && is_one_of (&target, profiles))
    return gv_fail (error, GV_ERROR_UNAVAILABLE,
                    _("Could not write %s: it is the profile itself. Choose another name."), name);
  if (exists && descriptor < 0 && g_access (path, W_OK) != 0)
    return gv_fail (error, GV_ERROR_UNAVAILABLE, _("Could not write %s: %s"), name, g_strerror (errno));

  /* Opening a descriptor's file again would empty a log that the shell opened for appending. A device, a pipe
   * or a link that leads to no name is written to as well, and not replaced. */
  if (descriptor >= 0 ||
      (resolved != NULL ? !S_ISREG (target.st_mode) : g_file_test (path, G_FILE_TEST_IS_SYMLINK)))
    return write_and_close (descriptor >= 0 ? fcntl (descriptor, F_DUPFD_CLOEXEC, 0)
                                            : g_open (path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666),
                            data, size) ||
           gv_fail (error, GV_ERROR_UNAVAILABLE, _("Could not write %s: %s"), name, g_strerror (errno));

  if (!g_file_set_contents_full (resolved != NULL ? resolved : path, data != NULL ? data : "", (gssize) size,
                                 G_FILE_SET_CONTENTS_CONSISTENT, (int) target.st_mode & 0777, &failure))
    return gv_fail (error, GV_ERROR_UNAVAILABLE, _("Could not write %s: %s"), name, explain (failure));

  /* GLib makes a new file, with the umask and our own group. Only root may give it away, and some file
   * systems have no modes, so these may fail. Another group gets no more than everyone had. */
  if (exists && resolved != NULL)
    {
      if (chown (resolved, target.st_uid, target.st_gid) != 0 &&
          chown (resolved, (uid_t) -1, target.st_gid) != 0)
        target.st_mode &= ~S_IRWXG | (target.st_mode & S_IRWXO) << 3;
      g_chmod (resolved, (int) target.st_mode & 0777);
    }
  return TRUE;
}
