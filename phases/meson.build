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
  'node/file_polls.cpp',
  'node/idle_prepare.cpp',
  'node/libuv_turns.cpp',
  'node/loop.cpp',
  'node/pending.cpp',
  'node/poll.cpp',
  'node/profile.cpp',
  'node/threads.cpp',
  'node/timers.cpp',
  'node/timers_on_many_handles.cpp',
  'node/timers_on_one_handle.cpp',
)

phases_lib = static_library('phaseloop-phases', phases_sources, kwargs: library_settings, dependencies: core_dep)
phases_dep = declare_dependency(link_with: [phases_lib, virtual_driver_lib], dependencies: core_dep)

if not is_native
  library_dep = declare_dependency(link_with: forking_lib, dependencies: phases_dep)
  subdir_done()
endif

# The front door of the C++ library, which offers both drivers and a forking search.
simple_run_sources = files('node/simple_run.cpp')
simple_run_lib = static_library('phaseloop-simple', simple_run_sources, kwargs: library_settings, dependencies: core_dep)
library_parts = [simple_run_lib, phases_lib, virtual_driver_lib, real_driver_lib, forking_lib, core_lib]
library_dep = declare_dependency(link_with: library_parts, dependencies: core_dep)
