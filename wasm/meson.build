port_sources = files(
  'port/algorithms.cpp',
  'port/app_platform.cpp',
  'port/confined_child.cpp',
  'port/engine_platform.cpp',
  'port/host_call.cpp',
  'port/host_child.cpp',
  'port/machine.cpp',
  'port/newer_built_ins.cpp',
  'port/real_programs.cpp',
  'port/server.cpp',
  'port/shared_results.cpp',
  'port/worker_process.cpp',
)

link_args = [
  # At any higher level, Emscripten gives wasm-opt flags that the conda-forge package's is too old for.
  '-O1',
  '-Wl,--strip-debug',
  '-sALLOW_MEMORY_GROWTH',
  '-sSTACK_SIZE=16MB',
  # An overflow then traps, and what a worker needs a copy of is all in one piece.
  '-Wl,--stack-first',
  '-sEXPORTED_FUNCTIONS=_main,_live_as_worker,_malloc,_fflush,_emscripten_stack_get_current,__emscripten_stack_restore',
  # What is undefined is imported. Starting an instance fails if the host does not supply it.
  '-sERROR_ON_UNDEFINED_SYMBOLS=0',
  '-sWARN_ON_UNDEFINED_SYMBOLS=0',
]
foreach name : [
  'clock', 'getegid', 'geteuid', 'getgid', 'getuid', 'realpath',
  'uv_available_parallelism', 'uv_os_get_passwd', 'uv_os_gethostname', 'uv_os_uname',
]
  link_args += '-Wl,--wrap=' + name
endforeach

# Only phaseloop.wasm is used. Emscripten's own script can neither copy an instance nor map Windows paths.
linked = executable(
  'phaseloop',
  ['../app/main.cpp', port_sources],
  dependencies: [app_dep, spdlog],
  link_args: link_args,
  override_options: 'optimization=1',
)

features = []
foreach name : [
  'bulk-memory', 'exception-handling', 'multivalue', 'mutable-globals', 'nontrapping-float-to-int', 'reference-types',
  'sign-ext',
]
  features += '--enable-' + name
endforeach
custom_target(
  output: 'optimised.wasm',
  command: [find_program('wasm-opt'), '-O3', features, meson.current_build_dir() / 'phaseloop.wasm', '-o', '@OUTPUT@'],
  depends: linked,
)
