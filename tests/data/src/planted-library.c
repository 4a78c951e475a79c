/* A shared library of the user's own, for planted.c. */
#include <stdlib.h>

struct session { long id; char spare[200]; long hits; };

void *grab(size_t size) { return malloc(size); }
void *regrab(void *block, size_t size) { return realloc(block, size); }

struct session *open_session(long id) {
  struct session *session = grab(sizeof *session);
  session->id = id;
  session->hits = 0;
  return session;
}

long touch_session(struct session *session) { return session->id + ++session->hits; }
