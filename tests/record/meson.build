# SPDX-License-Identifier: GPL-3.0-or-later

# Valgrind cannot run a program that was built with sanitizers.
subject = executable('subject', 'subject.c', c_args: '-g',
                     override_options: ['b_sanitize=none', 'optimization=0'])

test('recording', executable('test-recording', 'test-recording.c', dependencies: record_dep),
     suite: 'record', kwargs: tap_test + {'depends': subject})
