#include "analysis/gv-system-names.h"

#include <string.h>

/* No real path is longer, and a name shows whose it is at its start. */
#define MAX_TEXT_BYTES 4096

/* Defines a function that tells whether a text matches @pattern, which is compiled on first use. */
#define DEFINE_MATCHER(function, pattern)                                                                    \
  gboolean function (const char *text)                                                                       \
  {                                                                                                          \
    static GRegex *regex;                                                                                    \
    return matches (&regex, pattern, text);                                                                  \
  }

static gboolean
matches (GRegex **regex, const char *pattern, const char *text)
{
  if (g_once_init_enter (regex))
    g_once_init_leave (regex,
                       g_regex_new (pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, G_REGEX_MATCH_DEFAULT, NULL));
  return *text != '\0' && g_regex_match_full (*regex, text, (gssize) strnlen (text, MAX_TEXT_BYTES), 0,
                                              G_REGEX_MATCH_DEFAULT, NULL, NULL);
}

/* clang-format off */

DEFINE_MATCHER (gv_is_system_object,
  "^/(usr/(local/)?)?(lib|lib32|lib64|libexec)/|^/(nix|gnu)/store/|^/(snap|system|apex)/"
  "|(^|/)(vgpreload_|ld-linux|ld-musl|ld-[0-9]|libstd-[0-9a-f]+\\.)"
  "|(^|/)lib(c|m|dl|rt|pthread|gcc_s|gomp|gfortran|stdc\\+\\+|c\\+\\+(abi)?|jemalloc|tcmalloc|mimalloc)(-[0-9.]+)?\\.so")

DEFINE_MATCHER (gv_is_system_file,
  /* Headers and sources that come with the system or the compiler */
  "^/usr/(local/)?(include|lib|lib64|libexec|share|src/debug|go)/|^/(nix|gnu)/store/|/include/c\\+\\+/|/lib/(gcc|clang)/"
  "|/(libstdc\\+\\+-v3|libgcc|libcxx(abi)?|sysdeps|coregrind)/|/e?glibc[-/]"
  "|^\\./(assert|csu|ctype|debug|dirent|dlfcn|elf|gmon|grp|iconv|inet|intl|io|libio|locale|login|malloc|math|misc|nptl|nss"
  "|posix|pwd|resolv|resource|rt|setjmp|signal|socket|stdio-common|stdlib|string|sysvipc|termios|time|wcsmbs|wctype)/(\\./\\g{-1}|\\.\\.)/"
  /* Rust's library and other people's crates */
  "|^/rust(c/|/deps/)|(^|/)library/(alloc|core|std)/|^(alloc|core|std)[/\\\\]src[/\\\\]|[/\\\\]\\.cargo[/\\\\](registry|git)[/\\\\]"
  /* Built-ins and installed packages of scripting languages */
  "|^php:internal$|^~$|^<frozen |/(site|dist)-packages/|/lib/python[0-9.]+/|/gems/|/lib/ruby/|/vendor/.*\\.php$|/go/(src/runtime|pkg/mod)/"
  /* Bare names, as DHAT and Massif give them */
  "|^(vg_replace_\\w+\\.c|dl-[a-z_-]+\\.[ch]|rtld(-malloc)?\\.[ch]|libc[-_]start\\w*\\.[ch]|msort\\.c|io(f|get|put|seek|set|vs)\\w+\\.c"
  "|(w?file|w?gen|str)ops\\.c|w?filedoalloc\\.c|pthread_(create|once)\\.c|allocatestack\\.c|clone3?\\.S|eh_\\w+\\.cc|new_op\\w*\\.cc"
  "|stl_\\w+\\.h|\\w+\\.tcc|(new|aligned)_allocator\\.h|alloc_traits\\.h|allocated_ptr\\.h|basic_string\\.h|cow_string\\.h"
  "|hashtable_policy\\.h|shared_ptr(_base)?\\.h|unique_ptr\\.h|std_(function|thread|mutex)\\.h|unordered_(map|set)\\.h"
  "|predefined_ops\\.h|ranges_\\w+\\.h|char_traits\\.h|(string|stdio|strings)(_fortified|[23])\\.h|allocator_traits\\.h"
  "|raw_vec\\.rs|spec_(from_iter\\w*|from_elem|extend)\\.rs|panicking\\.rs|stack_overflow\\.rs)$")

DEFINE_MATCHER (gv_may_be_runtime_file,
  "^((allocator|hashtable|invoke|move|forward_list|regex\\w*|string_conversions|refwrap|fs_path|allocate|construct_at)\\.h"
  "|__\\w+|vector|string|memory|new|map|set|list|deque|tuple|variant|optional|functional|any|future|thread|[sfio]stream|unordered_(map|set)"
  "|(mod|alloc|boxed|slice|str|string|vec|rc|sync|map|set|node|entry|raw|table|iterator|collect|range|option|result|convert|function"
  "|borrow|clone|fmt|macros|rt|panic|backtrace|once|once_lock|bufwriter|bufreader|buffer|linewriter|stdio|c_str|os_str|unix|hash_map"
  "|current|thread_info)\\.rs"
  "|src/(raw/(mod|alloc)|raw|map|set|rustc_entry)\\.rs)$")

DEFINE_MATCHER (gv_is_runtime_function,
  "^(std|__gnu_cxx|__cxxabiv1|__gnu_debug|php)::|^operator (new|delete)\\b|^runtime\\.\\w"
  "|^(__rust_|__rdl_|__rg_|__rustc|__cxa_|__gxx_|_Unwind_|__libc_csu_|__do_global_|_gfortran_)|^<(built-in |method ')"
  "|^(\\(below main\\)|_start|_init|_fini|frame_dummy|(de)?register_tm_clones)$"
  "|^((je_|tc_|mi_)?((m|c|re|v|pv)alloc|free|memalign|posix_memalign|aligned_alloc|reallocarray))$")

DEFINE_MATCHER (gv_is_rust_runtime_function, "^(alloc|core|hashbrown|dhat)::")

DEFINE_MATCHER (gv_is_cxx_signature, "\\)( const| volatile| &&?| \\[clone [^]]*\\])*$")

DEFINE_MATCHER (gv_is_c_library_function,
  "^(_IO_|_nl_|_int_(m|re|free)|_nss_|__libc_|__GI_|__pthread_|__gconv|__tz|__run_exit|__(v?f?w?|v?sn?|v?as)(print|scan)f|__mmap|__sbrk|__brk"
  "|__f(d|re)?open|__alloc_dir|__new_exitfn|__(mem|str|wcs|wmem|stp|rawmem)[a-z]+_(sse|ssse|avx|evex|erms|chk|generic))"
  "|^(qsort(_r)?|msort_with_tmp|strn?dup|wcsdup|f(d|re)?open(64)?|fclose|get(delim|line)|f?puts|f?putc|putchar|fwrite|fread|fgets|fflush"
  "|v?(f|sn?|as|d)?printf|v?[fs]?scanf|setlocale|newlocale|(bind)?textdomain|opendir|scandir(64)?|realpath|reg(comp|exec)|tsearch|setenv|getaddrinfo"
  "|get(pw|gr)(nam|uid|gid)(_r)?|tzset(_internal)?|localtime(_r)?|dl(open|sym|close)|iconv_open|open_memstream|start_thread|clone3?|sysmalloc"
  "|pthread_(create|once|getattr_np)|mem(cpy|move|set)|mempcpy|strn?(cpy|cat)|mmap(64)?|s?brk)$")

DEFINE_MATCHER (gv_is_loader_function, "^(_dl_|dl_main$|dl_open_worker|__tunables_init$|allocate_dtv$|__minimal_(m|c|re)alloc$)")

DEFINE_MATCHER (gv_is_start_of_stack, "^(\\(below main\\)|_start|_*clone3?|start_thread|_dl_(init|start\\w*))$")

DEFINE_MATCHER (gv_is_known_allocator_wrapper,
  "^(x|x_|e|z|ck|ck_|xn|xi|x2n?|safe_?|checked_|must_|my_?|try_|mem_|secure_|tracked_|wrap(ped)?_|av_|g_(try_)?|ruby_x|Perl_safesys|zend_|CRYPTO_|sqlite3_?|_?PyMem_(Raw)?|_?PyObject_)"
  "(?i:(m|c|re|z)alloc(array|z)?|strn?dup|memdup|memalign)[02]?(_n|64)?$"
  "|^(x|safe_|checked_|must_|g_slice_)alloc0?$|^(m|c|re)alloc_(or_\\w+|checked|safe|wrapper|nofail)$|^alloc_or_\\w+$|^xpalloc$"
  "|^(llvm::(safe_\\w+alloc|allocate_buffer)|QArrayData::(re)?allocate\\w*)$")

DEFINE_MATCHER (gv_may_be_allocator_wrapper, "(?i)(alloc(ate)?|strn?dup|memdup)[0-9]?(_n|_bytes|_mem|_memory)?$")

/* clang-format on */
