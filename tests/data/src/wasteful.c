/* Waste that real programs have: memory that is hardly read, spare capacity and tiny blocks. */
#include <stdlib.h>
#include <string.h>

volatile long sink;

static char *load_table(void) { char *table = malloc(400000); return memset(table, 1, 400000); }
static long *make_list(void) { return malloc(100000 * sizeof(long)); }
static char *make_word(void) { return strcpy(malloc(4), "abc"); }

/* No problem: most of it is never written, but all is read. */
static char *make_flags(void) { return calloc(300000, 1); }

int main(void) {
  static char *words[20000];
  char *table = load_table(), *flags = make_flags();
  long *list = make_list();

  for (int i = 0; i < 400000; i += 200) sink += table[i];
  for (int i = 0; i < 9000; i++) list[i] = i;
  for (int pass = 0; pass < 30; pass++) for (int i = 0; i < 9000; i++) sink += list[i];
  for (int i = 0; i < 300000; i++) sink += flags[i];
  for (int i = 0; i < 20000; i++) sink += *(words[i] = make_word());
  for (int i = 0; i < 20000; i++) free(words[i]);
  free(table), free(list), free(flags);
}
