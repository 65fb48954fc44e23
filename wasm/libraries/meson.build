# The C libraries, compiled from their own sources. tools/wasm/sources.ts unpacks them.
add_languages('c', native: false)
add_project_arguments('-include' + meson.current_source_dir() / 'cxx_prelude.hpp', language: 'cpp')
unpacked = get_option('wasm_sources')
as_written = {'override_options': ['unity=off', 'warning_level=0', 'werror=false', 'c_std=gnu11']}

uv_args = ['-D_GNU_SOURCE', '-isystem' + unpacked / 'libuv/include', '-include' + meson.current_source_dir() / 'uv_prelude.h']
uv_sources = []
foreach name : [
  'fs-poll', 'idna', 'inet', 'strscpy', 'strtok', 'threadpool', 'timer', 'uv-common',
  'unix/async', 'unix/core', 'unix/fs', 'unix/loop', 'unix/loop-watcher', 'unix/no-fsevents', 'unix/no-proctitle',
  'unix/pipe', 'unix/poll', 'unix/posix-hrtime', 'unix/posix-poll', 'unix/process', 'unix/signal', 'unix/stream',
  'unix/tcp', 'unix/thread', 'unix/tty', 'unix/udp',
]
  uv_sources += unpacked / 'libuv/src' / name + '.c'
endforeach
libuv = declare_dependency(
  compile_args: uv_args,
  link_with: static_library('uv', uv_sources, c_args: [uv_args, '-w', '-I' + unpacked / 'libuv/src'], kwargs: as_written),
)

quickjs_sources = []
foreach name : ['cutils', 'dtoa', 'libregexp', 'libunicode', 'quickjs']
  quickjs_sources += unpacked / 'quickjs' / name + '.c'
endforeach
# Where it sees Emscripten, QuickJS drops its stack check and its fast dispatch.
quickjs_args = ['-O3', '-w', '-fwrapv', '-D_GNU_SOURCE', '-DCONFIG_VERSION=""', '-UEMSCRIPTEN', '-includemalloc.h']
quickjs = declare_dependency(
  compile_args: '-isystem' + unpacked / 'quickjs',
  link_with: static_library('quickjs', quickjs_sources, c_args: quickjs_args, kwargs: as_written),
)

zlib_sources = []
foreach name : ['adler32', 'crc32', 'deflate', 'inffast', 'inflate', 'inftrees', 'trees', 'zutil']
  zlib_sources += unpacked / 'zlib' / name + '.c'
endforeach
zlib = declare_dependency(
  compile_args: '-isystem' + unpacked / 'zlib',
  link_with: static_library('z', zlib_sources, c_args: '-w', kwargs: as_written),
)
