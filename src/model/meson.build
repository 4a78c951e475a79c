model_deps = [analysis_dep, formats_dep]

# g_set_object() and its like reach any object pointer as a GObject pointer.
gobject_args = ['-fno-strict-aliasing']

model_lib = static_library('gv-model',
  'gv-bookmark.c',
  'gv-document-job.c',
  'gv-document-selection.c',
  'gv-document.c',
  'gv-hiding.c',
  'gv-presentation.c',
  'gv-program.c',
  'gv-relatives.c',
  'gv-row-model.c',
  'gv-run.c',
  'gv-view-state.c',
  c_args: gobject_args,
  dependencies: model_deps,
)

model_dep = declare_dependency(link_with: model_lib, dependencies: model_deps)
