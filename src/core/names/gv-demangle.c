/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Mangled symbols refer back to their own parts, so 200 crafted bytes can keep libiberty busy for years, fill
 * the memory or overflow the stack, and it cannot be interrupted. So it runs in a child process under a
 * timer. If the child dies, that symbol stays as it is and another child takes the rest. */

#include "core/names/gv-demangle.h"

#include "core/names/gv-name.h"
#include "core/names/gv-outline.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define HAVE_DECL_BASENAME 1
#if __has_include(<libiberty/demangle.h>)
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif

#define MAX_SYMBOL_BYTES (32 << 10)
#define MAX_GROWTH 64
#define MAX_CHILDREN 32
#define MICROSECONDS_PER_SYMBOL 100000
#define LEAST_SECONDS_PER_CHILD 10
#define SYMBOLS_PER_SECOND 5000

typedef enum
{
  SCHEME_NONE,
  SCHEME_ITANIUM, /* C++, and Rust's legacy scheme */
  SCHEME_RUST,
  SCHEME_D,
} Scheme;

/* Mach-O adds an underscore, and another for a block. */
static const char *
skip_extra_underscores (const char *symbol)
{
  for (int i = 0; i < 2 && symbol[0] == '_' && symbol[1] == '_'; i++)
    symbol++;
  return symbol;
}

static Scheme
find_scheme (const char *symbol)
{
  symbol = skip_extra_underscores (symbol);
  if (symbol[0] != '_' || symbol[1] == '\0' || symbol[2] == '\0')
    return SCHEME_NONE;
  if (symbol[1] == 'Z')
    return SCHEME_ITANIUM;
  if (symbol[1] == 'R' && strchr ("CINMXY", symbol[2]) != NULL)
    return SCHEME_RUST;
  return symbol[1] == 'D' && (g_ascii_isdigit (symbol[2]) || g_str_equal (symbol, "_Dmain")) ? SCHEME_D
                                                                                             : SCHEME_NONE;
}

/* The length of an escape of Rust's legacy scheme at @text, such as “$LT$” or “$u20$”, or 0. */
static gsize
match_escape (const char *text, gunichar *character)
{
  static const struct
  {
    const char *escape;
    gunichar character;
  } signs[] = { { "$SP$", '@' }, { "$BP$", '*' }, { "$RF$", '&' }, { "$LT$", '<' },
                { "$GT$", '>' }, { "$LP$", '(' }, { "$RP$", ')' }, { "$C$", ',' } };
  gsize length = 2;

  if (*text != '$')
    return 0;
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (gv_starts_with (text, signs[i].escape))
      {
        *character = signs[i].character;
        return strlen (signs[i].escape);
      }

  if (text[1] != 'u')
    return 0;
  for (*character = 0; length < 8 && g_ascii_isxdigit (text[length]); length++)
    *character = *character * 16 + g_ascii_xdigit_value (text[length]);
  return text[length] == '$' && g_unichar_isprint (*character) ? length + 1 : 0;
}

/* Older Valgrinds split a Rust symbol into its path but leave the escapes, and libiberty leaves those beyond
 * ASCII. Other languages have dollars in names too, but not with this separator. */
static gboolean
has_escapes (const char *name)
{
  gunichar character;

  for (const char *p = name; (p = strchr (p, '$')) != NULL; p++)
    if (match_escape (p, &character) > 0)
      return strstr (name, "::") != NULL;
  return FALSE;
}

static char *
unescape (const char *name)
{
  GString *result = g_string_new (NULL);

  for (const char *p = name; *p != '\0';)
    {
      gunichar character;
      gsize length = match_escape (p, &character);

      if (length > 0)
        g_string_append_unichar (result, character);
      else if (p[0] == '.' && p[1] == '.')
        g_string_append_len (result, "::", (gssize) (length = 2));
      else if (!(p[0] == '_' && p[1] == '$' && (p == name || p[-1] == ':')))
        g_string_append_c (result, *p);
      p += MAX (length, 1);
    }
  return g_string_free (result, FALSE);
}

gboolean
gv_symbol_looks_mangled (const char *symbol)
{
  return (find_scheme (symbol) != SCHEME_NONE || has_escapes (symbol)) &&
         strnlen (symbol, MAX_SYMBOL_BYTES + 1) <= MAX_SYMBOL_BYTES;
}

/* Where that starts which the compiler or the linker appended: “.part.0”, “@@GLIBCXX_3.4”. */
static const char *
find_suffix (const char *symbol)
{
  const char *block = strstr (symbol, "_block_invoke");
  const char *dot = symbol + strcspn (symbol, ".@");

  /* Rust's legacy scheme has dots of its own, and ends in a hash. */
  for (const char *hash = symbol; (hash = strstr (hash, "17h")) != NULL; hash++)
    if (strspn (hash + 3, "0123456789abcdef") == 16 && hash[19] == 'E' && strchr (".@", hash[20]) != NULL)
      return hash + 20;
  return block != NULL && block < dot && strspn (block + 13, "_0123456789") == (gsize) (dot - block - 13)
             ? block
             : dot;
}

/* The child ends without freeing anything of the parent's, and keeps clear of GLib, whose locks another
 * thread may have held at the fork. */
static char *
call_libiberty (const char *symbol)
{
  int options = DMGL_PARAMS | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT;
  const char *start = skip_extra_underscores (symbol);
  char bare[MAX_SYMBOL_BYTES + 1];
  char *name;

  *(char *) mempcpy (bare, start, find_suffix (start) - start) = '\0';
  if (find_scheme (symbol) == SCHEME_D)
    return dlang_demangle (bare, options | DMGL_DLANG);
  if ((name = rust_demangle (bare, options)) != NULL)
    return name;
  return cplus_demangle_v3 (bare, options);
}

static gboolean
write_all (int fd, const char *text, gsize length)
{
  for (gssize written = 0; length > 0; text += written, length -= written)
    if ((written = write (fd, text, length)) < 0)
      return FALSE;
  return TRUE;
}

/* Writes each name as soon as it is known, ended by a zero byte; an empty one means failure. */
G_NORETURN static void
run_child (int fd, const char *const *symbols, gsize n_symbols)
{
  static const int deadly[] = { SIGPROF, SIGALRM, SIGSEGV };
  sigset_t none;

  prctl (PR_SET_DUMPABLE, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (deadly); i++)
    signal (deadly[i], SIG_DFL);
  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  alarm (LEAST_SECONDS_PER_CHILD + n_symbols / SYMBOLS_PER_SECOND);

  for (gsize i = 0; i < n_symbols; i++)
    {
      char *name = NULL;
      gboolean fits;

      setitimer (ITIMER_PROF, &(struct itimerval){ .it_value.tv_usec = MICROSECONDS_PER_SYMBOL }, NULL);
      if (find_scheme (symbols[i]) != SCHEME_NONE && strlen (symbols[i]) <= MAX_SYMBOL_BYTES)
        name = call_libiberty (symbols[i]);
      fits = name != NULL && strlen (name) <= MAX_GROWTH * strlen (symbols[i]);
      if (!write_all (fd, fits ? name : "", (fits ? strlen (name) : 0) + 1))
        break;
      free (name);
    }
  _exit (0);
}

/* Appends to @names what one child makes of the symbols that have none yet. Returns whether another child
 * could get further. */
static gboolean
ask_child (const char *const *symbols, gsize n_symbols, GPtrArray *names)
{
  g_autofree char *name = NULL;
  gsize capacity = 0;
  gssize length;
  int status = 0;
  int ends[2];
  FILE *answers;
  pid_t child;

  if (!g_unix_open_pipe (ends, FD_CLOEXEC, NULL))
    return FALSE;
  if ((child = fork ()) == 0)
    {
      close (ends[0]);
      run_child (ends[1], symbols + names->len, n_symbols - names->len);
    }
  close (ends[1]);

  answers = fdopen (ends[0], "r");
  while (answers != NULL && names->len < n_symbols &&
         (length = getdelim (&name, &capacity, '\0', answers)) > 0 && name[length - 1] == '\0')
    g_ptr_array_add (names, length > 1 ? g_strdup (name) : NULL);
  if (answers != NULL)
    fclose (answers);
  else
    close (ends[0]);

  while (child > 0 && waitpid (child, &status, 0) < 0 && errno == EINTR)
    continue;
  if (names->len < n_symbols)
    g_ptr_array_add (names, NULL);
  return child > 0 && !(WIFSIGNALED (status) && WTERMSIG (status) == SIGALRM);
}

/* Spells the @rest of a symbol as Valgrind would have: “f(int) [clone .isra.0] [clone .cold]”, “f.cold”,
 * “f()@@V1”. */
static char *
append_suffix (const char *name, const char *rest)
{
  GString *result = g_string_new (name);

  while (*rest == '.' && strchr (name, '(') != NULL)
    {
      gsize length = 1 + strcspn (rest + 1, ".@");

      while (rest[length] == '.' && g_ascii_isdigit (rest[length + 1]))
        length += 1 + strspn (rest + length + 1, G_CSET_DIGITS);
      g_string_append_printf (result, " [clone %.*s]", (int) length, rest);
      rest += length;
    }
  return g_string_free (g_string_append (result, rest), FALSE);
}

/* @demangled is libiberty's answer, or NULL. */
static char *
finish_name (const char *symbol, const char *demangled)
{
  g_autofree char *suffix = demangled != NULL ? gv_name_drop_hashes (find_suffix (symbol)) : NULL;
  g_autofree char *whole = demangled != NULL ? append_suffix (demangled, suffix) : NULL;
  const char *name = whole != NULL ? whole : symbol;
  g_autofree char *plain = has_escapes (name) ? unescape (name) : g_strdup (whole);

  return plain != NULL ? gv_name_drop_hashes (plain) : NULL;
}

GPtrArray *
gv_demangle (const char *const *symbols, gsize n_symbols)
{
  GPtrArray *names = g_ptr_array_new_full ((guint) n_symbols, g_free);

  for (guint i = 0; i < MAX_CHILDREN && names->len < n_symbols; i++)
    if (!ask_child (symbols, n_symbols, names))
      break;
  g_ptr_array_set_size (names, (int) n_symbols);

  for (gsize i = 0; i < n_symbols; i++)
    {
      g_autofree char *demangled = names->pdata[i];

      names->pdata[i] = finish_name (symbols[i], demangled);
    }
  return names;
}
