core_sources = files(
)

core_lib = static_library(
  'phaseloop-core',
  core_sources,
  include_directories: root_include,
  implicit_include_directories: false,
  dependencies: [libuv, spdlog, threads],
)

core_dep = declare_dependency(link_with: core_lib, include_directories: root_include, dependencies: [libuv, threads])
