// ./dev clang
// Builds the library with Clang and libc++, and runs the C++ example on it. `./dev wasm` uses them for the rest.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root, step } from '../project.ts';

const folder = join(root, 'build-clang');
const ask = (command: string, ...args: string[]) => execFileSync(command, args, { encoding: 'utf8' }).trim();
// libc++ lies beside libuv.
const libraries = ask('pkg-config', '--variable=libdir', 'libuv');
const linking = [`-L${libraries}`, `-Wl,-rpath,${libraries}`];

if (!existsSync(join(folder, 'build.ninja'))) {
  // The packaged GoogleTest is built for the other C++ library.
  const options = ['-Dwerror=true', '-Doptimization=0', '-Dtests=disabled'];
  step('meson', ['setup', folder, root, ...options], {
    CXX: 'clang++',
    CXXFLAGS: '-stdlib=libc++',
    LDFLAGS: linking.join(' '),
  });
}
step('ninja', ['-C', folder, '-k0', 'libphaseloop.a']);

const example = join(folder, 'orders');
const libuv = ask('pkg-config', '--cflags', '--libs', 'libuv').split(/\s+/);
const inputs = [join(root, 'docs/examples/cpp/orders.cpp'), join(folder, 'libphaseloop.a')];
step('clang++', ['-std=c++23', '-stdlib=libc++', `-I${root}`, ...inputs, ...libuv, ...linking, '-o', example]);
step(example, []);
