core_sources = files(
  'checkpoint.cpp',
  'chooser.cpp',
  'io/captured_child.cpp',
  'io/child.cpp',
  'io/file_system.cpp',
  'io/file_tree.cpp',
  'io/network.cpp',
  'io/overlay_file_system.cpp',
  'io/poll_set.cpp',
  'io/real_file_system.cpp',
  'io/real_socket.cpp',
  'io/virtual_child.cpp',
  'io/virtual_datagram.cpp',
  'io/virtual_stream.cpp',
  'real_driver.cpp',
  'rules.cpp',
  'schedule.cpp',
  'stop.cpp',
  'token.cpp',
  'trace.cpp',
  'uv_loop.cpp',
  'virtual_clock.cpp',
  'virtual_driver.cpp',
  'virtual_requests.cpp',
)

core_lib = static_library(
  'phaseloop-core',
  core_sources,
  include_directories: root_include,
  implicit_include_directories: false,
  dependencies: [libuv, spdlog, threads],
)

core_dep = declare_dependency(link_with: core_lib, include_directories: root_include, dependencies: [libuv, threads])
