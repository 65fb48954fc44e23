real_driver_sources = files(
  'driver/real/captured_child.cpp',
  'driver/real/real_child.cpp',
  'driver/real/real_clock.cpp',
  'driver/real/real_driver.cpp',
  'driver/real/real_network.cpp',
  'driver/real/real_process.cpp',
  'driver/real/real_socket.cpp',
)
virtual_driver_sources = files(
  'driver/virtual/file_tree.cpp',
  'driver/virtual/overlay_file_system.cpp',
  'driver/virtual/poll_set.cpp',
  'driver/virtual/virtual_child.cpp',
  'driver/virtual/virtual_clock.cpp',
  'driver/virtual/virtual_datagram.cpp',
  'driver/virtual/virtual_driver.cpp',
  'driver/virtual/virtual_network.cpp',
  'driver/virtual/virtual_process.cpp',
  'driver/virtual/virtual_requests.cpp',
  'driver/virtual/virtual_stream.cpp',
  'driver/virtual/virtual_watches.cpp',
)
forking_sources = files(
  'search/runners/forking_runner.cpp',
  'search/runners/sections.cpp',
  'search/runners/shared_start.cpp',
  'search/runners/worker_pool.cpp',
)
if is_native
  forking_sources += files('search/runners/watchdog.cpp', 'search/runners/worker_process.cpp')
endif
core_sources = files(
  'driver/child.cpp',
  'driver/course_recorder.cpp',
  'driver/file_system.cpp',
  'driver/real_file_system.cpp',
  'loop/checkpoint.cpp',
  'loop/gap.cpp',
  'loop/stop.cpp',
  'loop/uv_loop.cpp',
  'schedule/chooser.cpp',
  'schedule/schedule.cpp',
  'schedule/token.cpp',
  'search/conflicts.cpp',
  'search/coverage.cpp',
  'search/delay_solver.cpp',
  'search/frontier.cpp',
  'search/neighbours.cpp',
  'search/order_list.cpp',
  'search/outline.cpp',
  'search/printed_times.cpp',
  'search/probes.cpp',
  'search/pursuit.cpp',
  'search/runner.cpp',
  'search/search.cpp',
  'trace/alignment.cpp',
  'trace/code_probe.cpp',
  'trace/folding.cpp',
  'trace/hindsight.cpp',
  'trace/packing.cpp',
  'trace/recorder.cpp',
  'trace/rules.cpp',
  'trace/sink.cpp',
  'trace/thread_sink.cpp',
)

core_lib = static_library('phaseloop-core', core_sources, kwargs: library_settings, dependencies: [libuv, threads])
core_dep = declare_dependency(link_with: core_lib, include_directories: root_include, dependencies: [libuv, threads])

# A library each, so that a program for a platform without threads, sockets or fork can take the virtual driver alone.
virtual_driver_lib = static_library('phaseloop-virtual', virtual_driver_sources, kwargs: library_settings, dependencies: core_dep)
if is_native
  real_driver_lib = static_library('phaseloop-real', real_driver_sources, kwargs: library_settings, dependencies: core_dep)
endif
forking_lib = static_library('phaseloop-forking', forking_sources, kwargs: library_settings, dependencies: core_dep)
