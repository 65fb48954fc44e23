phases_sources = files(
)

phases_lib = static_library(
  'phaseloop-phases',
  phases_sources,
  implicit_include_directories: false,
  dependencies: [core_dep, spdlog],
)

phases_dep = declare_dependency(link_with: phases_lib, dependencies: core_dep)
