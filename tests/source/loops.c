/* A program to profile. Tests count on its line numbers. */

static volatile int sink;

static void
rare (void)
{
  sink++;
}

static void
count (void)
{
#ifdef CHANGED
  sink = sink * 3 + (sink >> 2);
#endif
  for (int i = 0; i < 1000; i++)
    if (i % 100 == 0)
      rare ();
}

int
main (void)
{
  count ();
  return 0;
}

/* SPDX-License-Identifier: GPL-3.0-or-later */
