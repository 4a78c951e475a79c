# SPDX-License-Identifier: GPL-3.0-or-later

record_deps = [dependency('gio-2.0', version: '>= 2.74')]

record_lib = static_library('gv-record',
  'gv-record-error.c',
  'gv-recording.c',
  'gv-valgrind-command.c',
  include_directories: src_include,
  c_args: gobject_args,
  dependencies: record_deps,
)

record_dep = declare_dependency(link_with: record_lib, include_directories: src_include, dependencies: record_deps)
