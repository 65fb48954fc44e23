bindings_sources = files(
  'common/values.cpp',
  'engine/backtrace_line.cpp',
  'engine/console.cpp',
  'engine/date.cpp',
  'engine/engine_module.cpp',
  'engine/heap.cpp',
  'engine/host.cpp',
  'engine/host_module.cpp',
  'engine/lazy.cpp',
  'engine/math_random.cpp',
  'engine/modules.cpp',
  'engine/native.cpp',
  'engine/output.cpp',
  'engine/realm.cpp',
  'engine/rejections.cpp',
  'engine/value.cpp',
  'flaky/flaky_module.cpp',
  'flaky/test_file.cpp',
  'language/built_in_costs.cpp',
  'language/engine_messages.cpp',
  'language/error_borders.cpp',
  'language/errors.cpp',
  'language/language.cpp',
  'language/promise_groups.cpp',
  'modules/entry.cpp',
  'modules/linker.cpp',
  'modules/module_files.cpp',
  'modules/pasted_file.cpp',
  'node/child_process/native.cpp',
  'node/crypto/native.cpp',
  'node/fs/native.cpp',
  'node/fs/whole_file_read.cpp',
  'node/globals.cpp',
  'node/load_costs.cpp',
  'node/net/native.cpp',
  'node/node_host.cpp',
  'node/os.cpp',
  'node/phases.cpp',
  'node/ports/native.cpp',
  'node/process/events.cpp',
  'node/process/facts.cpp',
  'node/process_object.cpp',
  'node/timers.cpp',
  'node/watchers/native.cpp',
  'node/workers/native.cpp',
  'node/workers/script_thread.cpp',
  'node/workers/thread_group.cpp',
  'node/zlib/native.cpp',
  'releases/host_profile.cpp',
  'releases/releases.cpp',
  'releases/releases_module.cpp',
  'releases/switch_table.cpp',
  'releases/table.cpp',
  'rewrite/bytecode.cpp',
  'rewrite/catch_hooks.cpp',
  'rewrite/compiler.cpp',
  'rewrite/compiler_module.cpp',
  'rewrite/excerpt.cpp',
  'rewrite/hook_functions.cpp',
  'rewrite/lexer.cpp',
  'rewrite/needed_passes.cpp',
  'rewrite/needed_words.cpp',
  'rewrite/tools.cpp',
  'run.cpp',
  'surface/conform.cpp',
  'surface/late_members.cpp',
  'surface/placeholders.cpp',
  'surface/recorded.cpp',
  'trace/backtrace.cpp',
  'trace/probes.cpp',
  'trace/record_run.cpp',
  'web/browser_host.cpp',
  'web/global_scope.cpp',
  'web/globals.cpp',
  'web/scheduling.cpp',
  'web/web_module.cpp',
)

libcrypto = []
if is_native
  bindings_sources += files('engine/native_platform.cpp', 'node/crypto/openssl.cpp', 'rewrite/shared_results.cpp')

  # QuickJS installs no pkg-config file, so look where its Makefile, conda-forge and Debian put it.
  quickjs = dependency('', required: false)
  foreach prefix : [get_option('quickjs_prefix'), libuv.get_variable('prefix'), '/usr/local', '/usr']
    if prefix != '' and not quickjs.found() and import('fs').exists(prefix / 'include/quickjs/quickjs.h')
      quickjs_dirs = [prefix / 'lib/quickjs', prefix / get_option('libdir') / 'quickjs']
      quickjs = declare_dependency(
        # Meson refuses include_directories() of an absolute path inside the source tree, where .environment is.
        compile_args: ['-isystem' + prefix / 'include/quickjs', cpp.get_supported_arguments('-Wno-c99-extensions')],
        dependencies: [cpp.find_library('quickjs', dirs: quickjs_dirs, static: true), threads],
      )
    endif
  endforeach
  assert(quickjs.found(), 'QuickJS was not found. Install it, or give its place with -Dquickjs_prefix=DIR.')

  # Linked in where they can be: loading either as a shared library would add to every start.
  libcrypto = dependency('libcrypto', version: '>=3', static: true, include_type: 'system')
  zlib = dependency('zlib', static: true, include_type: 'system')
endif

# Bytecode must come from the release of QuickJS that will read it, so in WebAssembly this program is that too.
compile_bytecode = executable(
  'compile-bytecode',
  'embed/compile_bytecode.cpp',
  'rewrite/catch_hooks.cpp',
  'rewrite/lexer.cpp',
  include_directories: root_include,
  dependencies: quickjs,
  link_args: is_native ? [] : ['-sNODERAWFS', '-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=8MB'],
  name_suffix: is_native ? [] : 'js',
  override_options: ['b_sanitize=none', 'b_lto=false', 'optimization=0'],
)

embedded_modules = custom_target(
  output: 'embedded_modules.cpp',
  depfile: 'embedded_modules.d',
  command: [node, files('embed/modules.ts'), compile_bytecode.full_path(), '@OUTPUT@', '@DEPFILE@'],
  depends: compile_bytecode,
)

# A library of its own, so that a change of TypeScript recompiles no other C++ in a unity build.
# A unity file would name the source by its absolute path, and Ninja would see a change one build late.
generated_library = {'include_directories': root_include, 'override_options': ['unity=off']}
embedded_modules_lib = static_library('embedded-modules', embedded_modules, kwargs: generated_library)

bindings_lib = static_library(
  'phaseloop-bindings',
  bindings_sources,
  implicit_include_directories: false,
  dependencies: [phases_dep, quickjs, libcrypto, zlib],
)

bindings_dep = declare_dependency(
  # Native modules register themselves, so nothing refers to them by name.
  link_whole: bindings_lib,
  link_with: embedded_modules_lib,
  dependencies: [phases_dep, quickjs, libcrypto, zlib],
)
