# SPDX-License-Identifier: GPL-3.0-or-later

fuzz_deps = [analysis_dep, formats_dep]

test('finds', executable('test-finds', 'test-finds.c', 'exercise.c', dependencies: fuzz_deps),
     suite: 'fuzz', kwargs: tap_test)

# As ./run configures it.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  foreach format : ['dhat', 'massif', 'callgrind']
    executable('fuzz-' + format, 'fuzz-loader.c', 'exercise.c', dependencies: fuzz_deps,
               link_args: '-fsanitize=fuzzer')
  endforeach
endif
