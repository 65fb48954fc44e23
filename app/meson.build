app_sources = files(
)

# Files, or targets that build them, which the program carries. See embedded_files.hpp.
carried_files = [
]

embedded_files = custom_target(
  input: [files('../LICENSE'), carried_files],
  output: 'embedded_files.cpp',
  command: [node, files('../tools/embed/files.ts'), '@OUTPUT@', '@INPUT@'],
)
embedded_files_lib = static_library('embedded-files', embedded_files, include_directories: root_include)

json = dependency('nlohmann_json', include_type: 'system')
cli11 = dependency('CLI11', include_type: 'system')

app_lib = static_library(
  'phaseloop-app',
  app_sources,
  implicit_include_directories: false,
  cpp_args: '-DPHASELOOP_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [bindings_dep.partial_dependency(includes: true, compile_args: true), spdlog, json, cli11],
)

app_dep = declare_dependency(link_with: [app_lib, embedded_files_lib], dependencies: [bindings_dep, json, cli11])
