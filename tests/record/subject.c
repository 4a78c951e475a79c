/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A program to record. Its first argument says how it behaves. */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void
allocate_deeply (int depth)
{
  if (depth > 0)
    allocate_deeply (depth - 1);
  else
    for (int i = 0; i < 20; i++)
      free (malloc (1000));
}

static void
only_in_child (void)
{
  free (malloc (1000));
  exit (0);
}

static void
say_ready_and_wait (void)
{
  puts ("ready");
  fflush (stdout);
  pause ();
}

int
main (int argc, char **argv)
{
  const char *mode = argc > 1 ? argv[1] : "";

  allocate_deeply (60);

  if (strcmp (mode, "echo") == 0)
    for (int i = 2; i < argc; i++)
      fprintf (stderr, "[%s]", argv[i]);
  else if (strcmp (mode, "flood") == 0)
    for (int i = 1; i <= 20000; i++)
      printf ("line %d\n", i);
  else if (strcmp (mode, "fail") == 0)
    return 3;
  else if (strcmp (mode, "crash") == 0)
    abort ();
  else if (strcmp (mode, "exec") == 0)
    execlp ("true", "true", NULL);
  else if (strcmp (mode, "wander") == 0)
    return chdir ("..");
  else if (strcmp (mode, "fork") == 0)
    {
      if (fork () == 0)
        only_in_child ();
      wait (NULL);
    }
  else if (strcmp (mode, "linger") == 0)
    {
      /* The child holds the pipe open until its reader has gone. */
      if (fork () == 0)
        execlp ("yes", "yes", NULL);
    }
  else if (strcmp (mode, "wait") == 0)
    say_ready_and_wait ();
  else if (strcmp (mode, "stubborn") == 0)
    {
      signal (SIGTERM, SIG_IGN);
      say_ready_and_wait ();
    }

  return 0;
}
