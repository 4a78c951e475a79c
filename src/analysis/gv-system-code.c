#include "analysis/gv-system-code.h"

#include "analysis/gv-system-names.h"
#include "analysis/gv-wrappers.h"
#include "core/gv-name.h"

#include <stdlib.h>

/* No other object's code lies this close to the C library's, which is padded with tables on both sides. */
#define C_LIBRARY_MARGIN (96 << 10)
#define C_LIBRARY_SPAN (2 << 20)

/* Valgrind keeps more room than this between a program and its libraries. */
#define PROGRAM_SPAN (4 << 20)

/* What a string says when it is a name, a file or an object. */
enum
{
  NAME_SEEN = 1 << 0,
  NAME_RUNTIME = 1 << 1,
  NAME_C_LIBRARY = 1 << 2,
  NAME_LOADER = 1 << 3,
  NAME_WRAPPER = 1 << 4,
  NAME_RESERVED = 1 << 5,
  FILE_SEEN = 1 << 6,
  FILE_SYSTEM = 1 << 7,
  FILE_MAY_BE_RUNTIME = 1 << 8,
  FILE_HAS_MAIN = 1 << 9,
  OBJECT_SEEN = 1 << 10,
  OBJECT_SYSTEM = 1 << 11,
  OBJECT_HAS_SOURCES = 1 << 12,
};

typedef enum
{
  ANCHOR_NONE,
  ANCHOR_OTHER,
  ANCHOR_C_LIBRARY,
  ANCHOR_LOADER
} Anchor;

typedef struct
{
  const GvProfile *profile;
  guint32 executable;
  gboolean links_c_library;
  guint16 *traits;
  guint8 *is_near_main;
  guint8 *owners;
} Classifier;

static gboolean
is_main (const GvProfile *profile, const GvFunction *function)
{
  return g_str_equal (gv_profile_get_string (profile, function->name), "main");
}

guint32
gv_find_executable (const GvProfile *profile)
{
  g_autofree char *program = g_strndup (profile->command, strcspn (profile->command, " "));
  guint32 executable = 0;
  guint32 last_tried = 0;

  for (guint32 i = 0; i < profile->functions.len; i++)
    {
      const GvFunction *function = gv_profile_get_function (profile, i);

      if (function->object == 0)
        continue;
      if (is_main (profile, function))
        return function->object;
      if (function->object != last_tried &&
          g_str_equal (gv_path_get_base (gv_profile_get_string (profile, function->object)),
                       gv_path_get_base (program)))
        executable = function->object;
      last_tried = function->object;
    }
  return executable;
}

gboolean
gv_function_is_named (const GvProfile *profile, guint32 function)
{
  return !(gv_profile_get_function (profile, function)->flags &
           (GV_FUNCTION_PLACEHOLDER | GV_FUNCTION_UNNAMED));
}

static guint
read_name (Classifier *self, guint32 string)
{
  if (!(self->traits[string] & NAME_SEEN))
    {
      const char *full_name = gv_profile_get_string (self->profile, string);
      g_autofree char *name = gv_name_get_qualified (full_name);

      /* In C++, “core” is a namespace like any other. */
      gboolean is_runtime = gv_is_runtime_function (name) ||
                            (gv_is_rust_runtime_function (name) && !gv_is_cxx_signature (full_name));

      self->traits[string] |= NAME_SEEN | (is_runtime ? NAME_RUNTIME : 0) |
                              (gv_is_c_library_function (name) ? NAME_C_LIBRARY : 0) |
                              (gv_is_loader_function (name) ? NAME_LOADER : 0) |
                              (*name == '_' ? NAME_RESERVED : 0);
      if (self->profile->records_allocations && gv_is_known_allocator_wrapper (name))
        self->traits[string] |= NAME_WRAPPER;
    }
  return self->traits[string];
}

static guint
read_file (Classifier *self, guint32 string)
{
  const char *path = gv_profile_get_string (self->profile, string);

  if (!(self->traits[string] & FILE_SEEN))
    self->traits[string] |= FILE_SEEN | (gv_is_system_file (path) ? FILE_SYSTEM : 0) |
                            (gv_may_be_runtime_file (path) ? FILE_MAY_BE_RUNTIME : 0);
  return self->traits[string];
}

static gboolean
is_system_object (Classifier *self, guint32 string)
{
  if (!(self->traits[string] & OBJECT_SEEN))
    self->traits[string] |=
        OBJECT_SEEN |
        (string != self->executable && gv_is_system_object (gv_profile_get_string (self->profile, string))
             ? OBJECT_SYSTEM
             : 0);
  return (self->traits[string] & OBJECT_SYSTEM) != 0;
}

static gboolean
is_c_library_object (const char *path)
{
  const char *base = gv_path_get_base (path);

  return g_str_has_prefix (base, "libc.") || g_str_has_prefix (base, "libc-");
}

/* Programs have their own getline() and strdup(). Such a function is the user's if it has a source with a
 * path, if it lies beside main, or if the C library is another object. */
static gboolean
is_c_library (Classifier *self, guint32 index)
{
  const GvFunction *function = gv_profile_get_function (self->profile, index);
  guint name = read_name (self, function->name);

  if (!(name & (NAME_C_LIBRARY | NAME_LOADER)) ||
      gv_profile_get_string (self->profile, function->file)[0] == '/' ||
      (self->traits[function->file] & FILE_HAS_MAIN))
    return FALSE;
  return (name & (NAME_RESERVED | NAME_LOADER)) ||
         !(self->is_near_main[index] || (function->object != 0 && self->links_c_library));
}

static GvOwner
classify (Classifier *self, guint32 index)
{
  const GvFunction *function = gv_profile_get_function (self->profile, index);

  if (function->flags & GV_FUNCTION_PLACEHOLDER)
    return GV_OWNER_USER;
  if (is_system_object (self, function->object))
    return GV_OWNER_SYSTEM;
  if ((read_file (self, function->file) & (FILE_SYSTEM | FILE_HAS_MAIN)) == FILE_SYSTEM)
    return GV_OWNER_SYSTEM;

  /* Linker stubs and start-up code: they lie in no object, or in one that otherwise has debug information. */
  if (function->file == 0 &&
      (function->object == 0 || (self->traits[function->object] & OBJECT_HAS_SOURCES)) &&
      !gv_function_is_named (self->profile, index))
    return GV_OWNER_SYSTEM;
  if ((read_name (self, function->name) & NAME_RUNTIME) || is_c_library (self, index))
    return GV_OWNER_SYSTEM;
  return (read_name (self, function->name) & NAME_WRAPPER) ? GV_OWNER_WRAPPER : GV_OWNER_USER;
}

static void
find_neighbours_of_main (Classifier *self, guint32 main_function)
{
  const GvFrame *frames = self->profile->frames.data;
  guint64 address = 0;

  for (gsize i = 0; i < self->profile->frames.len; i++)
    address = frames[i].function == main_function ? frames[i].address : address;
  for (gsize i = 0; i < self->profile->frames.len && address != 0; i++)
    self->is_near_main[frames[i].function] |= ABS ((GvValue) frames[i].address - address) < PROGRAM_SPAN;
}

static void
classify_by_names (Classifier *self)
{
  const GvProfile *profile = self->profile;
  guint32 main_function = GV_NONE;

  for (guint32 i = 0; i < profile->functions.len; i++)
    {
      const GvFunction *function = gv_profile_get_function (profile, i);

      if (!(self->traits[function->object] & OBJECT_SEEN) && is_system_object (self, function->object))
        self->links_c_library |= is_c_library_object (gv_profile_get_string (profile, function->object));
      if (function->file != 0)
        self->traits[function->object] |= OBJECT_HAS_SOURCES;
      if (function->file != 0 && is_main (profile, function))
        {
          self->traits[function->file] |= FILE_HAS_MAIN;
          main_function = i;
        }
    }

  find_neighbours_of_main (self, main_function);
  for (guint32 i = 0; i < profile->functions.len; i++)
    self->owners[i] = classify (self, i);
}

static Anchor
get_anchor (Classifier *self, guint32 index)
{
  const GvFunction *function = gv_profile_get_function (self->profile, index);
  const char *object = gv_path_get_base (gv_profile_get_string (self->profile, function->object));

  if (function->object != 0)
    return g_str_has_prefix (object, "ld-") ? ANCHOR_LOADER
           : is_c_library_object (object)   ? ANCHOR_C_LIBRARY
                                            : ANCHOR_OTHER;
  if (self->traits[function->file] & FILE_HAS_MAIN)
    return ANCHOR_OTHER;
  if (is_c_library (self, index))
    return (self->traits[function->name] & NAME_LOADER) ? ANCHOR_LOADER : ANCHOR_C_LIBRARY;
  return ANCHOR_NONE;
}

static int
compare_addresses (const void *a, const void *b)
{
  guint64 first = ((const GvFrame *) a)->address;
  guint64 second = ((const GvFrame *) b)->address;

  return (first > second) - (first < second);
}

typedef struct
{
  Anchor kind;
  guint64 address;
} Landmark;

static gboolean
lies_in_c_library (guint64 address, Landmark below, Landmark above)
{
  if (below.kind == above.kind && below.kind >= ANCHOR_C_LIBRARY)
    return above.address - below.address < C_LIBRARY_SPAN;

  /* In a static program the user's code and the library's touch. */
  if (below.kind != ANCHOR_NONE && above.kind != ANCHOR_NONE &&
      above.address - below.address < 2 * C_LIBRARY_MARGIN)
    return FALSE;
  return (below.kind == ANCHOR_C_LIBRARY && address - below.address < C_LIBRARY_MARGIN) ||
         (above.kind == ANCHOR_C_LIBRARY && above.address - address < C_LIBRARY_MARGIN);
}

/* A frame with debug information names no object, but its neighbours in memory tell whose it is. */
static void
classify_by_addresses (Classifier *self)
{
  gsize n_frames = self->profile->frames.len;
  g_autofree GvFrame *frames = g_memdup2 (self->profile->frames.data, n_frames * sizeof *frames);
  Landmark below = { ANCHOR_NONE };
  gsize first_open = 0;

  qsort (frames, n_frames, sizeof *frames, compare_addresses);
  for (gsize i = 0; i <= n_frames; i++)
    {
      Landmark above = { ANCHOR_NONE };

      if (i < n_frames)
        {
          above = (Landmark){ frames[i].address != 0 ? get_anchor (self, frames[i].function) : ANCHOR_NONE,
                              frames[i].address };
          if (above.kind == ANCHOR_NONE)
            continue;
        }
      for (; first_open < i; first_open++)
        {
          const char *file = gv_profile_get_string (
              self->profile, gv_profile_get_function (self->profile, frames[first_open].function)->file);

          if (frames[first_open].address != 0 && file[0] != '/' &&
              lies_in_c_library (frames[first_open].address, below, above))
            self->owners[frames[first_open].function] = GV_OWNER_SYSTEM;
        }
      first_open = i + 1;
      below = above;
    }
}

static gboolean
may_be_runtime (Classifier *self, const GvFrame *frame)
{
  guint32 file = gv_profile_get_function (self->profile, frame->function)->file;

  return (read_file (self, file) & (FILE_MAY_BE_RUNTIME | FILE_HAS_MAIN)) == FILE_MAY_BE_RUNTIME;
}

/* Inlined frames lose their namespace, so “allocate (alloc.rs:429)” could be anyone's. It is the runtime's if
 * it was inlined into runtime code, or is a link in the unbroken chain of such code above the allocator. */
static void
classify_inlined_frames (Classifier *self)
{
  const GvStacks *stacks = &self->profile->stacks;
  const GvFrame *frames = self->profile->frames.data;
  gboolean any = FALSE;

  for (gsize i = 0; i < self->profile->frames.len && !any; i++)
    any = self->owners[frames[i].function] == GV_OWNER_USER && may_be_runtime (self, &frames[i]);

  for (gsize entry = 0; any && entry < stacks->entries.len; entry++)
    {
      const guint32 *stack = stacks->frames.data + stacks->entries.data[entry].start;
      guint32 length = stacks->entries.data[entry].length;

      for (guint32 i = 0; i + 1 < length; i++)
        {
          const GvFrame *frame = &frames[stack[i]];
          gboolean is_inlined = frame->address == frames[stack[i + 1]].address;

          if (self->owners[frame->function] == GV_OWNER_USER && !(is_inlined && may_be_runtime (self, frame)))
            break;
          if (self->owners[frame->function] == GV_OWNER_USER)
            self->owners[frame->function] = GV_OWNER_SYSTEM;
        }
      for (guint32 i = length - 1; i > 0; i--)
        {
          const GvFrame *frame = &frames[stack[i - 1]];

          if (frame->address == frames[stack[i]].address &&
              self->owners[frames[stack[i]].function] == GV_OWNER_SYSTEM && may_be_runtime (self, frame))
            self->owners[frame->function] = GV_OWNER_SYSTEM;
        }
    }
}

const guint8 *
gv_get_owners (GvProfile *profile)
{
  GQuark key = g_quark_from_static_string ("gv-owners");
  g_autofree guint16 *traits = NULL;
  g_autofree guint8 *is_near_main = NULL;
  Classifier classifier = { profile };

  if ((classifier.owners = g_object_get_qdata (G_OBJECT (profile), key)) != NULL)
    return classifier.owners;

  classifier.executable = gv_find_executable (profile);
  classifier.traits = traits = g_new0 (guint16, gv_strings_get_count (profile->strings));
  classifier.is_near_main = is_near_main = g_new0 (guint8, profile->functions.len);
  classifier.owners = g_new0 (guint8, profile->functions.len);

  classify_by_names (&classifier);
  if (profile->frames.len > 0)
    {
      classify_by_addresses (&classifier);
      classify_inlined_frames (&classifier);
      if (profile->records_allocations)
        gv_find_wrappers (profile, classifier.owners);
    }

  /* Another worker may have been quicker. */
  if (!g_object_replace_qdata (G_OBJECT (profile), key, NULL, classifier.owners, g_free, NULL))
    g_free (classifier.owners);
  return g_object_get_qdata (G_OBJECT (profile), key);
}
