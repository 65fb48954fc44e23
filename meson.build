project(
  'phaseloop',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.3',
  default_options: [
    'cpp_std=c++23',
    'warning_level=3',
    'debug=false',
    'optimization=2',
    'b_ndebug=true',
    # Most of a file's time goes on the headers and templates that it shares with its neighbours.
    'unity=on',
    'unity_size=20',
  ],
)

cpp = meson.get_compiler('cpp')
root_include = include_directories('.')
# A designated initializer leaves fields out on purpose.
add_project_arguments('-Wno-missing-field-initializers', '-ffunction-sections', '-fdata-sections', language: 'cpp')
# Copying two-word values as vectors stalls on the separate stores that have just made them.
add_project_arguments(cpp.get_supported_arguments('-fno-tree-slp-vectorize'), language: 'cpp')

# In WebAssembly, wasm/port/ stands in for the sources that are listed under `if is_native`, and for the real driver.
is_native = host_machine.system() != 'emscripten'
if is_native
  threads = dependency('threads')
  libuv = dependency('libuv', version: '>=1.48', include_type: 'system')
else
  threads = []
  subdir('wasm/libraries')
endif

library_settings = {'include_directories': root_include, 'implicit_include_directories': false}

subdir('core')
subdir('phases')

# core/ and phases/ are also a library of their own, installed or as a subproject.
meson.override_dependency('phaseloop', library_dep)
if is_native and not meson.is_subproject()
  import('pkgconfig').generate(
    static_library('phaseloop', link_whole: library_parts, install: true),
    description: 'The event loops of Node and browsers, with a search for every order',
    requires: libuv,
    libraries: threads,
    subdirs: 'phaseloop',
  )
  sources_by_folder = {
    'core': core_sources + virtual_driver_sources + real_driver_sources + forking_sources,
    'phases': phases_sources + simple_run_sources,
  }
  foreach folder, sources : sources_by_folder
    not_headers = ['meson.build']
    foreach source : sources
      not_headers += import('fs').relative_to(source, folder)
    endforeach
    install_subdir(folder, install_dir: get_option('includedir') / 'phaseloop', exclude_files: not_headers)
  endforeach
endif

if not get_option('program').disable_auto_if(meson.is_subproject()).allowed()
  subdir_done()
endif

node = find_program('node', version: '>=22.18')
subdir('bindings')
subdir('app')
if not is_native
  subdir('wasm')
  subdir_done()
endif

static_runtime = cpp.get_id() == 'gcc' ? ['-static-libstdc++', '-static-libgcc'] : []
phaseloop = executable(
  'phaseloop',
  'app/main.cpp',
  dependencies: app_dep,
  # Loading the C++ runtime as a shared library, or relocating the program, takes longer than running a small script.
  link_args: cpp.get_supported_link_arguments(
    get_option('b_sanitize') == 'none' ? [static_runtime, '-Wl,--gc-sections', '-no-pie'] : [],
  ),
  install: true,
)

subdir('test')
