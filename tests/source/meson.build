# SPDX-License-Identifier: GPL-3.0-or-later

# Valgrind cannot run a program that was built with sanitizers.
loops = []
foreach name, flags : {'loops': [], 'loops-changed': ['-DCHANGED']}
  loops += executable(name, 'loops.c', c_args: ['-g', flags], override_options: ['b_sanitize=none', 'optimization=0'])
endforeach

foreach name : ['annotation', 'finder', 'machine-code', 'text']
  test(name, executable(f'test-@name@', f'test-@name@.c', 'fixture.c', dependencies: [source_dep, formats_dep]),
       suite: 'source', kwargs: tap_test + {'depends': loops})
endforeach
