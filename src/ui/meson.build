# SPDX-License-Identifier: GPL-3.0-or-later

ui_sources = files(
  'gv-code-menu.c',
  'gv-dialogs.c',
  'gv-menus.c',
  'gv-wrap-bin.c',
  'charts/gv-chart.c',
  'charts/gv-flame-view.c',
  'charts/gv-graph-page.c',
  'charts/gv-graph-view.c',
  'charts/gv-heap-view.c',
  'details/gv-access-view.c',
  'details/gv-details.c',
  'details/gv-figure-grid.c',
  'details/gv-relative-list.c',
  'details/gv-source-editor.c',
  'details/gv-source-gutter.c',
  'details/gv-source-highlighting.c',
  'details/gv-source-menu.c',
  'details/gv-source-pane.c',
  'details/gv-source-view.c',
  'profile/gv-overview.c',
  'profile/gv-parts-chooser.c',
  'profile/gv-profile-view-actions.c',
  'profile/gv-profile-view.c',
  'profile/gv-scope-bar.c',
  'profile/gv-view-bar.c',
  'record/gv-record-dialog.c',
  'table/gv-cell-pool.c',
  'table/gv-cell.c',
  'table/gv-column-view.c',
  'table/gv-row-selection.c',
  'table/gv-table-cells.c',
  'table/gv-table-columns.c',
  'table/gv-table.c',
  'window/gv-application.c',
  'window/gv-exporter.c',
  'window/gv-file-drop.c',
  'window/gv-locations.c',
  'window/gv-recent-files.c',
  'window/gv-tab-bar.c',
  'window/gv-tab.c',
  'window/gv-welcome-page.c',
  'window/gv-window-actions.c',
  'window/gv-window.c',
)

ui_sources += gnome.compile_resources('gv-resources', 'grindview.gresource.xml',
  source_dir: meson.project_source_root() / 'data' / 'icons',
)

ui_deps = [
  dependency('gtk4', version: '>= 4.8'),
  dependency('gtksourceview-5'),
  dependency('libadwaita-1', version: '>= 1.2'),
  export_dep,
  model_dep,
  record_dep,
  source_dep,
]

ui_lib = static_library('gv-ui', ui_sources, c_args: gobject_args, dependencies: ui_deps)

# Linked whole, since nothing refers to the resources.
ui_dep = declare_dependency(link_whole: ui_lib, dependencies: ui_deps)
