ui_sources = files(
  'gv-access-view.c',
  'gv-application.c',
  'gv-cell-pool.c',
  'gv-cell.c',
  'gv-chart.c',
  'gv-code-menu.c',
  'gv-details.c',
  'gv-dialogs.c',
  'gv-figure-grid.c',
  'gv-file-drop.c',
  'gv-flame-view.c',
  'gv-graph-page.c',
  'gv-graph-view.c',
  'gv-heap-view.c',
  'gv-locations.c',
  'gv-menus.c',
  'gv-overview.c',
  'gv-parts-chooser.c',
  'gv-profile-view-actions.c',
  'gv-profile-view-export.c',
  'gv-profile-view.c',
  'gv-quit-guard.c',
  'gv-record-dialog.c',
  'gv-relative-list.c',
  'gv-row-selection.c',
  'gv-scope-bar.c',
  'gv-source-editor.c',
  'gv-source-gutter.c',
  'gv-source-highlighting.c',
  'gv-source-menu.c',
  'gv-source-pane.c',
  'gv-source-view.c',
  'gv-tab-bar.c',
  'gv-tab.c',
  'gv-table-cells.c',
  'gv-table-columns.c',
  'gv-table.c',
  'gv-view-bar.c',
  'gv-welcome-page.c',
  'gv-window-actions.c',
  'gv-window-menus.c',
  'gv-window.c',
  'gv-wrap-bin.c',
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
