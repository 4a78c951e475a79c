# SPDX-License-Identifier: GPL-3.0-or-later

foreach name : ['commands', 'manual', 'translations']
  test(name, python, args: [pytest_args, files(f'test_@name@.py')], suite: 'docs', kwargs: tap_test)
endforeach
