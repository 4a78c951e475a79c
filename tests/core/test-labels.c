/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/names/gv-distinguish.h"
#include "core/names/gv-name.h"

#define STRING "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >"
#define VECTOR(type) "std::vector<" type ", std::allocator<" type " > >"
#define SORT(type, order)                                                                                    \
  "void std::sort<__gnu_cxx::__normal_iterator<" type "*, " VECTOR (type) " >, " order " >(" type "*)"

/* Each name is followed by its label. */
static void
check (const char *const *pairs)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_auto (GStrv) labels = NULL;

  for (gsize i = 0; pairs[i] != NULL; i += 2)
    g_ptr_array_add (names, (char *) pairs[i]);
  labels = gv_names_distinguish ((const char *const *) names->pdata, names->len);
  for (gsize i = 0; pairs[i] != NULL; i += 2)
    g_assert_cmpstr (labels[i / 2], ==, pairs[i + 1]);
}

#define CHECK(...) check ((const char *const[]){ __VA_ARGS__, NULL })

static void
test_overloads (void)
{
  CHECK ("f(int) [clone .isra.0]", "f");
  CHECK ("f()", "f()", "f(int)", "f(int)", ("f(" STRING " const&)"), "f(string const&)");
  CHECK ("A::get()", "A::get", "A::get() const", "A::get const");
  CHECK ("f(a::Node*)", "f(a::Node*)", "f(b::Node*)", "f(b::Node*)", "f(b::Leaf*)", "f(Leaf*)");
  CHECK ("f(SomeLongTypeName, AnotherLongTypeName*, int)", "f(…AnotherLongTypeName*…)",
         "f(SomeLongTypeName, AnotherLongTypeName&, int)", "f(…AnotherLongTypeName&…)");
  CHECK ("f(SomeLongTypeName<AnotherLongTypeName>&&)", "f(…&&)",
         "f(SomeLongTypeName<AnotherLongTypeName> const&)", "f(…const&)");
  CHECK ("f(int)::{lambda()#1}::operator()() const", "f(int)::{lambda#1}::operator()",
         "f(long)::{lambda()#1}::operator()() const", "f(long)::{lambda#1}::operator()");
}

static void
test_templates (void)
{
  CHECK (VECTOR ("int") "::clear()", "std::vector<int>::clear", VECTOR (STRING) "::clear()",
         "std::vector<string>::clear");
  CHECK (SORT ("int", "less"), "std::sort<…int…>", SORT ("shop::Order", "main::{lambda(int)#1}"),
         "std::sort<…Order…main::{lambda#1}>", SORT ("shop::Order", "main::{lambda(int)#2}"),
         "std::sort<…Order…main::{lambda#2}>");
  CHECK ("S& operator<< <int>(S&, int)", "operator<< <int>", "S& operator<< <long>(S&, long)",
         "operator<< <long>");
  CHECK ("int f<int>()", "f #1", "long f<int>()", "f #2");
}

static void
test_clones (void)
{
  CHECK ("f", "f", "f.part.0", "f.part.0", "f.cold", "f.cold");
  CHECK ("f(int) [clone .isra.0]", "f(int)", "f(int) [clone .isra.0] [clone .cold]", "f(int).cold", "f(long)",
         "f(long)");
  CHECK ("A::f(int)", "A::f", "non-virtual thunk to A::f(int)", "A::f [non-virtual thunk]");
  CHECK ("memcpy@GLIBC_2.2.5", "memcpy@GLIBC_2.2.5", "memcpy@@GLIBC_2.14", "memcpy@@GLIBC_2.14");
  CHECK ("a::f::h0123456789abcdef", "a::f #1", "a::f::hfedcba9876543210", "a::f #2");
}

static void
test_rust (void)
{
  CHECK ("<a::Item as core::fmt::Debug>::fmt", "a::Item::fmt [Debug]", "<a::Item as core::fmt::Display>::fmt",
         "a::Item::fmt [Display]", "<&a::Item as core::fmt::Debug>::fmt", "&a::Item::fmt");
  CHECK ("<u8 as a::Show>::show", "a::Show::show [u8]", "<[u8] as a::Show>::show", "a::Show::show [[u8]]");
  CHECK ("drop::<alloc::vec::Vec<a::Item>>", "drop<Vec<Item>>", "drop::<[a::Item]>", "drop<[Item]>",
         "drop::<a::Item>", "drop<Item>");
  CHECK ("to_vec<u8>", "to_vec<u8>", "to_vec<u8, alloc::alloc::Global>", "to_vec<u8, Global>");
  CHECK ("sort::<a::Order, <[a::Order]>::sort_by_key<u64>::{closure#0}>", "sort<…sort_by_key…>",
         "sort::<a::Order, <a::Order as core::cmp::PartialOrd>::lt>", "sort<…PartialOrd…>");
}

static void
test_scripts (void)
{
  CHECK ("<lambda> /app/a.py:3", "<lambda> [a.py:3]", "<lambda> /app/a.py:9", "<lambda> [a.py:9]");
}

/* Whatever the names, and however broken: the labels differ, are short, and are valid text. */
static void
test_any_names (void)
{
  static const char *const pieces[] = {
    "<",     ">",        "(", ")",  "{",        "}",        "::",          "a",     "é",
    ", ",    " ",        "*", "&",  " as ",     " const",   "::_::<impl ", " for ", "->",
    ".cold", " [clone ", "]", " /", "operator", "{lambda(", "<int>",       "(int)", ", std::allocator<",
    STRING,
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (12);

  for (int round = 0; round < 2000; round++)
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
      g_auto (GStrv) labels = NULL;

      for (int i = 0; i < 8; i++)
        {
          GString *name = g_string_new (round % 2 ? "f<" : "");

          for (int length = g_rand_int_range (random, 0, 12); length > 0; length--)
            g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
          g_ptr_array_add (names, g_string_free (g_string_append (name, round % 2 ? ">()" : ""), FALSE));
        }

      labels = gv_names_distinguish ((const char *const *) names->pdata, names->len);
      for (guint i = 0; i < names->len; i++)
        {
          g_assert_true (g_hash_table_add (seen, labels[i]));
          g_assert_true (g_utf8_validate (labels[i], -1, NULL));
          g_assert_cmpint (g_utf8_strlen (labels[i], -1), <=, 210);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/labels/overloads", test_overloads);
  g_test_add_func ("/labels/templates", test_templates);
  g_test_add_func ("/labels/clones", test_clones);
  g_test_add_func ("/labels/rust", test_rust);
  g_test_add_func ("/labels/scripts", test_scripts);
  g_test_add_func ("/labels/any", test_any_names);
  return g_test_run ();
}
