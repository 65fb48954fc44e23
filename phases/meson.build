phases_sources = files(
  'browser/agent.cpp',
  'browser/alarms.cpp',
  'browser/dispatcher.cpp',
  'browser/frame_clock.cpp',
  'browser/idle_periods.cpp',
  'browser/loop.cpp',
  'browser/page_options.cpp',
  'browser/ports.cpp',
  'browser/posted_tasks.cpp',
  'browser/profile.cpp',
  'browser/rendering.cpp',
  'browser/task_queues.cpp',
  'browser/timeline.cpp',
  'browser/timers.cpp',
  'node/check.cpp',
  'node/close.cpp',
  'node/costs.cpp',
  'node/idle_prepare.cpp',
  'node/loop.cpp',
  'node/pending.cpp',
  'node/poll.cpp',
  'node/profile.cpp',
  'node/simple_run.cpp',
  'node/timers.cpp',
  'node/timers_on_many_handles.cpp',
  'node/timers_on_one_handle.cpp',
)

phases_lib = static_library(
  'phaseloop-phases',
  phases_sources,
  implicit_include_directories: false,
  dependencies: [core_dep],
)

phases_dep = declare_dependency(link_with: phases_lib, dependencies: core_dep)
