# Preloaded into the user's own Node, so they need nothing but the C library, and no sanitizer's runtime.
shim_sources = {
  'clock-shim': ['shim/interpose.cpp', 'shim/plan_pilot.cpp', 'shim/pool_gate.cpp', 'shim/random_pilot.cpp'],
  'steady-clock': ['shim/steady_clock.cpp'],
}
shims = []
if host_machine.system() == 'linux'
  foreach name, sources : shim_sources
    shims += shared_library(
      name,
      sources,
      name_prefix: '',
      include_directories: root_include,
      gnu_symbol_visibility: 'hidden',
      cpp_args: ['-fno-exceptions', '-fno-rtti', '-ftls-model=initial-exec', '-U_GLIBCXX_ASSERTIONS'],
      link_args: ['-nostdlib++', '-s'],
      dependencies: [threads, dependency('dl')],
      override_options: ['b_sanitize=none', 'b_lto=false', 'b_coverage=false', 'optimization=2'],
    )
  endforeach
endif
