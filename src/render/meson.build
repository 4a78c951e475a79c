render_deps = [analysis_dep, dependency('pangocairo')]

render_lib = static_library('gv-render',
  'gv-axis.c',
  'gv-byte-map.c',
  'gv-canvas.c',
  'gv-flame.c',
  'gv-heap-chart.c',
  'gv-trend.c',
  dependencies: render_deps,
)

render_dep = declare_dependency(link_with: render_lib, dependencies: render_deps)
