core_deps = [
  dependency('gio-2.0', version: '>= 2.74'),
  dependency('dl'),
  cc.find_library('iberty'),
  cc.find_library('m', required: false),
]

core_lib = static_library('gv-core',
  'gv-address-match.c',
  'gv-builder.c',
  'gv-calls-builder.c',
  'gv-demangle.c',
  'gv-distinguish.c',
  'gv-error.c',
  'gv-figure.c',
  'gv-home-files.c',
  'gv-index.c',
  'gv-known-code.c',
  'gv-labels.c',
  'gv-metric.c',
  'gv-name.c',
  'gv-naming.c',
  'gv-outline.c',
  'gv-positions.c',
  'gv-profile.c',
  'gv-record-queue.c',
  'gv-strings.c',
  'gv-timeline.c',
  'gv-tokens.c',
  include_directories: src_include,
  dependencies: core_deps,
)

core_dep = declare_dependency(link_with: core_lib, include_directories: src_include, dependencies: core_deps)
