formats_deps = [
  core_dep,
  dependency('gio-unix-2.0'),
  dependency('json-glib-1.0', version: '>= 1.6'),
  dependency('libarchive', version: '>= 3.4'),
]

formats_lib = static_library('gv-formats',
  'gv-callgrind-body.c',
  'gv-callgrind-callees.c',
  'gv-callgrind-dialect.c',
  'gv-callgrind-events.c',
  'gv-callgrind-header.c',
  'gv-callgrind-loader.c',
  'gv-callgrind-names.c',
  'gv-callgrind-parts.c',
  'gv-decoder.c',
  'gv-dhat-frames.c',
  'gv-dhat-loader.c',
  'gv-dhat-metrics.c',
  'gv-dhat-scanner.c',
  'gv-frame-label.c',
  'gv-input.c',
  'gv-load.c',
  'gv-loader.c',
  'gv-massif-loader.c',
  'gv-massif-tree.c',
  'gv-scan.c',
  'gv-siblings.c',
  'gv-xtree-metrics.c',
  dependencies: formats_deps,
)

formats_dep = declare_dependency(link_with: formats_lib, dependencies: formats_deps)
