# Preloaded into the user's own Node, so it needs nothing but the C library, and no sanitizer's runtime.
clock_shim = []
if host_machine.system() == 'linux'
  clock_shim = shared_library(
    'clock-shim',
    'shim/interpose.cpp',
    'shim/plan_pilot.cpp',
    'shim/pool_gate.cpp',
    'shim/random_pilot.cpp',
    name_prefix: '',
    include_directories: root_include,
    gnu_symbol_visibility: 'hidden',
    cpp_args: ['-fno-exceptions', '-fno-rtti', '-ftls-model=initial-exec', '-U_GLIBCXX_ASSERTIONS'],
    link_args: ['-nostdlib++', '-s'],
    dependencies: [threads, dependency('dl')],
    override_options: ['b_sanitize=none', 'b_lto=false', 'b_coverage=false', 'optimization=2'],
  )
endif
