# SPDX-License-Identifier: GPL-3.0-or-later

foreach name : ['document', 'fronts', 'hiding']
  test(name, executable(f'test-@name@', f'test-@name@.c', dependencies: [model_dep, dependency('json-glib-1.0')]),
       suite: 'model', kwargs: tap_test)
endforeach
