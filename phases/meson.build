phases_sources = files(
  'node/check.cpp',
  'node/close.cpp',
  'node/costs.cpp',
  'node/idle_prepare.cpp',
  'node/loop.cpp',
  'node/pending.cpp',
  'node/poll.cpp',
  'node/profile.cpp',
  'node/timers.cpp',
  'node/timers_on_many_handles.cpp',
  'node/timers_on_one_handle.cpp',
)

phases_lib = static_library(
  'phaseloop-phases',
  phases_sources,
  implicit_include_directories: false,
  dependencies: [core_dep, spdlog],
)

phases_dep = declare_dependency(link_with: phases_lib, dependencies: core_dep)
