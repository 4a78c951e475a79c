/* One problem of each kind, most of them after the peak and behind wrappers with unusual names. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct session;
void *grab(size_t size);
void *regrab(void *block, size_t size);
struct session *open_session(long id);
long touch_session(struct session *session);

struct note { struct note *next; char text[120]; } *notes;
volatile long sink;

static void warm_cache(void) {
  char *cache = grab(1 << 20);
  memset(cache, 1, 1 << 20);
  free(cache);
}

static void append_text(void) {
  char *text = NULL;
  for (size_t i = 0, length = 0; i < 500; i++) {
    size_t more = 10 + i % 7;
    text = regrab(text, length + more);
    memset(text + length, 'a', more);
    length += more;
  }
  free(text);
}

static void make_key(int i) {
  char *key;
  if (asprintf(&key, "key-%f", i * 1.5) > 0) { sink += key[4]; free(key); }
}

static void remember(int i) {
  struct note *note = grab(sizeof *note);
  memset(note->text, i, sizeof note->text);
  note->next = notes;
  notes = note;
  for (int j = 0; j < 300; j++) sink += note->text[j % 120];
}

/* No problem: a buffer of one size that is filled and read. */
static void relay(void) {
  for (int i = 0; i < 120; i++) {
    char copy[3000], *buffer = grab(sizeof copy);
    memset(buffer, i, sizeof copy);
    memcpy(copy, buffer, sizeof copy);
    sink += copy[i];
    free(buffer);
  }
}

static int by_value(const void *a, const void *b) { return *(const int *) a - *(const int *) b; }

static void *worker(void *unused) {
  for (int i = 0; i < 1500; i++) make_key(i);
  return unused;
}

int main(void) {
  static struct session *sessions[1000];
  int ranks[] = { 3, 1, 2 };
  pthread_t thread;

  for (int i = 0; i < 1000; i++) sink += touch_session(sessions[i] = open_session(i));
  warm_cache();
  append_text();
  relay();
  qsort(ranks, 3, sizeof *ranks, by_value);
  pthread_create(&thread, NULL, worker, NULL);
  pthread_join(thread, NULL);
  for (int i = 0; i < 1000; i++) free(sessions[i]);
  for (int i = 0; i < 2000; i++) remember(i);
  return 0;
}
