# SPDX-License-Identifier: GPL-3.0-or-later

foreach name : ['containers', 'demangle', 'figure', 'known-code', 'labels', 'name']
  test(name, executable(f'test-@name@', f'test-@name@.c', dependencies: core_dep), suite: 'core', kwargs: tap_test)
endforeach
