/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-name.h"

#include <string.h>

typedef struct
{
  const char *given;
  const char *expected;
} Example;

static void
check (char *(*transform) (const char *), const Example *examples)
{
  for (; examples->given != NULL; examples++)
    {
      g_autofree char *made = transform (examples->given);

      g_assert_cmpstr (made, ==, examples->expected);
    }
}

static void
test_shorten (void)
{
  check (
      gv_name_shorten,
      (Example[]){
          { "main", "main" },
          { "", "???" },
          { "(below main)", "(below main)" },
          { "void std::vector<long, std::allocator<long> >::push_back(long const&)",
            "std::vector::push_back" },
          { "std::__cxx11::basic_string<char>::size() const", "std::basic_string::size" },
          { "(anonymous namespace)::parse[abi:cxx11](int)", "parse" },
          { "operator new[](unsigned long)", "operator new[]" },
          { "bool operator< <int>(A<int>, A<int>)", "operator<" },
          { "Less::operator()(int, int) const", "Less::operator()" },
          { "f(int)::{lambda()#1}::operator()() const", "f::{lambda#1}::operator()" },
          { "<alloc::vec::Vec<T> as core::ops::Drop>::drop::h0123456789abcdef", "alloc::vec::Vec::drop" },
          { "<T as core::clone::Clone>::clone", "core::clone::Clone::clone" },
          { "main.(*Server).Run", "main.(*Server).Run" },
          { "<module> /home/user/demo.py:1", "<module>" },
          { "block (2 levels) in <class:Cart>", "block (2 levels) in <class:Cart>" },
          { "f.<locals>.g", "f.<locals>.g" },
          { "decltype (g()) f<int>(int)", "f" },
          { "decltype(auto) a::f<int>()", "a::f" },
          { "<[a::B] as core::fmt::Debug>::fmt", "core::fmt::Debug::fmt" },
          { "<str>::trim", "str::trim" },
          { "<&mut a::B<fn() -> u8> as c::D>::f::<u8>", "a::B::f" },
          { "<a::f<u8>::{closure#1} as core::ops::FnOnce<()>>::call_once", "a::f::{closure#1}::call_once" },
          { "<a::_::<impl de::Deserialize for a::Order>::deserialize::V as de::Visitor>::visit_map",
            "a::Order::deserialize::V::visit_map" },
          { "<std[e28293b1aa0f68bd]::fs::File>::open", "std::fs::File::open" },
          { "never<closed", "never<closed" },
          { NULL },
      });
}

static void
test_normalize (void)
{
  check (gv_name_normalize, (Example[]){
                                { "memcpy@@GLIBC_2.14", "memcpy" },
                                { "sort.isra.0.cold", "sort" },
                                { "f(int) [clone .constprop.3]", "f(int)" },
                                { "app::run::h0123456789abcdef", "app::run" },
                                { "app::h0123", "app::h0123" },
                                { "email.part", "email.part" },
                                { NULL },
                            });
}

static void
test_scope (void)
{
  check (gv_name_get_scope, (Example[]){
                                { "a::B<c::D>::f(e::F)", "a::B" },
                                { "Cart->total", "Cart" },
                                { "main.inner", "main" },
                                { "free", "" },
                                { NULL },
                            });
}

static void
test_printable (void)
{
  check (gv_text_make_printable, (Example[]){
                                     { "café", "café" },
                                     { "caf\xe9", "caf\xef\xbf\xbd" },
                                     { "a\nb\tc\x1b[31m", "a\\nb\\tc\\x1b[31m" },
                                     { "\xc2\x9b", "\\x9b" },
                                     { NULL },
                                 });
  g_assert_cmpstr (gv_path_get_base ("D:\\www\\index.php"), ==, "index.php");
}

/* Quadratic work on any of these would take far longer than the test may run. */
static void
test_huge_names (void)
{
  static const char *const pieces[] = { "a<>::",    "([abi:", "std::__cxx11::", "<", "f() const ",
                                        " [clone ", "é" };

  for (gsize i = 0; i < G_N_ELEMENTS (pieces); i++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      g_autofree char *label = NULL;

      while (name->len < 4 << 20)
        g_string_append (name, pieces[i]);
      label = gv_name_shorten (name->str);
      g_assert_true (g_utf8_validate (label, -1, NULL));
      g_assert_cmpint (g_utf8_strlen (label, -1), <=, 201);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/name/shorten", test_shorten);
  g_test_add_func ("/name/normalize", test_normalize);
  g_test_add_func ("/name/scope", test_scope);
  g_test_add_func ("/name/printable", test_printable);
  g_test_add_func ("/name/huge", test_huge_names);
  return g_test_run ();
}
