/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "simulation.h"

#include "support.h"

#define COST "%" G_GINT64_FORMAT

Run
simulate (GRand *random, gboolean may_recur)
{
  Run run = { .n_stacks = g_rand_int_range (random, 1, MAX_STACKS + 1) };

  for (int i = 0; i < run.n_stacks; i++)
    {
      Stack *stack = &run.stacks[i];
      int depth = g_rand_int_range (random, 1, MAX_DEPTH + 1);

      /* Most stacks start in one function, as they do in main. */
      int function = g_rand_int_range (random, 0, 5) > 0 ? 0 : g_rand_int_range (random, 0, N_FUNCTIONS);

      for (; stack->depth < depth && function < N_FUNCTIONS; stack->depth++)
        {
          stack->functions[stack->depth] = function;
          function = may_recur && g_rand_int_range (random, 0, 4) == 0
                         ? g_rand_int_range (random, 0, function + 1)
                         : function + g_rand_int_range (random, 1, 4);
        }
      stack->cost = g_rand_int_range (random, 1000, 1000000);
      run.total += stack->cost;
    }
  return run;
}

static void
write_dhat (GString *text, const Run *run)
{
  g_string_append (text, "{\"dhatFileVersion\":2,\"mode\":\"copy\",\"verb\":\"Copied\",\"bklt\":false,"
                         "\"bkacc\":false,\"tu\":\"instrs\",\"Mtu\":\"Minstr\",\"cmd\":\"a\",\"pid\":1,"
                         "\"te\":9,\"pps\":[");
  for (int i = 0; i < run->n_stacks; i++)
    {
      const Stack *stack = &run->stacks[i];

      g_string_append_printf (text, "%s{\"tb\":" COST ",\"tbk\":1,\"fs\":[", i > 0 ? "," : "", stack->cost);
      for (int level = stack->depth - 1; level >= 0; level--)
        g_string_append_printf (text, "%d%s", stack->functions[level] + 1, level > 0 ? "," : "]}");
    }
  g_string_append (text, "],\"ftbl\":[\"[root]\"");
  for (int function = 0; function < N_FUNCTIONS; function++)
    g_string_append_printf (text, ",\"0x%d1: f%d (a.c:%d)\"", function, function, function + 1);
  g_string_append (text, "]}\n");
}

static void
write_massif (GString *text, const Run *run)
{
  g_string_append_printf (text,
                          "desc: (none)\ncmd: a\ntime_unit: i\nsnapshot=0\ntime=1\nmem_heap_B=" COST "\n"
                          "mem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=peak\n"
                          "n%d: " COST " (heap allocation functions) malloc, etc.\n",
                          run->total, run->n_stacks, run->total);
  for (int i = 0; i < run->n_stacks; i++)
    for (int level = run->stacks[i].depth - 1; level >= 0; level--)
      {
        int function = run->stacks[i].functions[level];

        g_string_append_printf (text, "%*sn%d: " COST " 0x%d1: f%d (a.c:%d)\n", run->stacks[i].depth - level,
                                "", level > 0, run->stacks[i].cost, function, function, function + 1);
      }
}

static const char *
get_level_suffix (const Stack *stack, int level, gboolean has_levels)
{
  for (int above = 0; above < level && has_levels; above++)
    if (stack->functions[above] == stack->functions[level])
      return "'2";
  return "";
}

static void
write_callgrind (GString *text, const Run *run, gboolean has_levels)
{
  g_string_append (text, "# callgrind format\ncreator: callgrind-3.19.0\ncmd: a\nevents: Ir\nfl=a.c\n");
  for (const Stack *stack = run->stacks; stack < run->stacks + run->n_stacks; stack++)
    for (int level = 0; level < stack->depth; level++)
      {
        g_string_append_printf (text, "fn=f%d%s\n", stack->functions[level],
                                get_level_suffix (stack, level, has_levels));
        if (level + 1 < stack->depth)
          g_string_append_printf (text, "1 0\ncfn=f%d%s\ncalls=1 1\n", stack->functions[level + 1],
                                  get_level_suffix (stack, level + 1, has_levels));
        g_string_append_printf (text, "%d " COST "\n", level + 1, stack->cost);
      }
  g_string_append_printf (text, "totals: " COST "\n", run->total);
}

GvProfile *
load_run (const Run *run, Spelling spelling)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (spelling == AS_DHAT)
    write_dhat (text, run);
  else if (spelling == AS_MASSIF)
    write_massif (text, run);
  else
    write_callgrind (text, run, spelling == AS_CALLGRIND);
  return load_text (text->str);
}
