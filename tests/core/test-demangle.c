/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-demangle.h"

static char *
demangle_one (const char *symbol)
{
  g_autoptr (GPtrArray) names = gv_demangle (&symbol, gv_symbol_looks_mangled (symbol));

  return names->len > 0 ? g_strdup (names->pdata[0]) : NULL;
}

static void
test_examples (void)
{
  static const char *const examples[][2] = {
    { "_ZN4shop3addERKSsi", "shop::add(std::string const&, int)" },
    { "__ZNK5Order3getEv", "Order::get() const" },
    { "_Z1fi.isra.0.cold", "f(int) [clone .isra.0] [clone .cold]" },
    { "_Z1fi.llvm.123", "f(int)" },
    { "_Znwm@@GLIBCXX_3.4", "operator new(unsigned long)@@GLIBCXX_3.4" },
    { "___Z1fb_block_invoke_2", "f(bool)_block_invoke_2" },
    { "_Z14f_block_invokei", "f_block_invoke(int)" },
    { "_ZN4shop5price17h0123456789abcdefE", "shop::price" },
    { "_ZN4shop5price17h0123456789abcdefE.llvm.EA6B0160", "shop::price" },
    { "_ZN4shop5price17h0123456789abcdefE.cold", "shop::price.cold" },
    { "_ZN33_$LT$bit_vec..BitVec$LT$B$GT$$GT$3set17h7a6f20d312bc521cE.llvm.42", "<bit_vec::BitVec<B>>::set" },
    { "_ZN4shop13gr$uf6$$udf$e17h0123456789abcdefE", "shop::größe" },
    { "_RNvCs1a2b3c_4shop4load", "shop::load" },
    { "_RNvCs1a2b3c_4shop4load.llvm.7", "shop::load" },
    { "_RNCNvCs1a2b3c_4shop4mains_0B3_", "shop::main::{closure#1}" },
    { "_$LT$shop..Cart$u20$as$u20$core..clone..Clone$GT$::clone::h0123456789abcdef",
      "<shop::Cart as core::clone::Clone>::clone" },
    { "shop::main::_$u7b$$u7b$closure$u7d$$u7d$", "shop::main::{{closure}}" },
    { "_D4shop5priceFiZl", "shop.price(int)" },
    { "_D4shop5priceFiZl.part.0", "shop.price(int) [clone .part.0]" },
    { "_Dmain", "D main" },
    { "main", NULL },
    { "_Zebra", NULL },
    { "_RNG_init", NULL },
    { "_D3", NULL },
    { "main::$_0::operator()(int) const", NULL },
    { "Outer$C$Inner.run", NULL },
    { "a::b$u0$", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *name = demangle_one (examples[i][0]);

      g_assert_cmpstr (name, ==, examples[i][1]);
    }
}

/* Valgrind gives up on symbols of over 1,024 bytes, so these are what real C++ profiles hold. */
static void
test_long_symbol (void)
{
  g_autofree char *type = g_strnfill (3000, 'T');
  g_autofree char *symbol = g_strconcat ("_Z1f3000", type, "S_", NULL);
  g_autofree char *expected = g_strdup_printf ("f(%s, %s)", type, type);
  g_autofree char *name = demangle_one (symbol);

  g_assert_cmpstr (name, ==, expected);
}

/* Each parameter is a template of twice the one before, so the name doubles @n_times times. */
static char *
make_doubling_symbol (guint n_times)
{
  GString *symbol = g_string_new ("_Z1f1AIiiE");

  for (guint i = 0; i < n_times; i++)
    {
      char last = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[i];

      g_string_append_printf (symbol, "S_IS%c_S%c_E", last, last);
    }
  return g_string_free (symbol, FALSE);
}

static void
test_hostile_symbols (void)
{
  g_autofree char *pointers = g_strnfill (30000, 'P');
  g_autofree char *tuples = g_strnfill (30000, 'T');
  g_autofree char *many = g_strnfill (1 << 20, 'i');
  g_autofree char *modest = make_doubling_symbol (1);
  g_autofree char *large = make_doubling_symbol (14);
  g_autofree char *endless = make_doubling_symbol (36);
  g_autofree char *deep_cxx = g_strconcat ("_Z1f", pointers, NULL);
  g_autofree char *deep_rust = g_strconcat ("_RINvC1a1f", tuples, NULL);
  g_autofree char *deep_d = g_strconcat ("_D1fF", pointers, NULL);
  g_autofree char *huge = g_strconcat ("_Z1f", many, NULL);
  const char *const symbols[] = {
    large,
    endless,
    deep_cxx,
    deep_rust,
    deep_d,
    huge,
    "_RNvB_1a" /* refers to itself */,
    "_RINvC1a1fFGzzzzzzzzz_EuE",
    modest,
  };
  g_autoptr (GPtrArray) names = gv_demangle (symbols, G_N_ELEMENTS (symbols));

  for (gsize i = 0; i + 1 < G_N_ELEMENTS (symbols); i++)
    g_assert_cmpstr (names->pdata[i], ==, NULL);
  g_assert_cmpstr (names->pdata[names->len - 1], ==, "f(A<int, int>, A<A<int, int>, A<int, int> >)");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/demangle/examples", test_examples);
  g_test_add_func ("/demangle/long", test_long_symbol);
  g_test_add_func ("/demangle/hostile", test_hostile_symbols);
  return g_test_run ();
}
