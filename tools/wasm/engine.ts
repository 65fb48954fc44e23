// Cross-compiles the engine to WebAssembly.

import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { root, step } from '../project.ts';
import { sourcesFolder, wasmBuildFolder, wasmEnvironment } from './places.ts';
import { unpackSources } from './sources.ts';

/** Emscripten's environment has a compiler and a Node of its own, which only Emscripten may find. */
function crossFile(): string {
  const tool = (name: string) => `'${join(wasmEnvironment, 'bin', name)}'`;
  return `[binaries]
c = ['ccache', ${tool('emcc')}]
cpp = ['ccache', ${tool('em++')}]
ar = ${tool('emar')}
strip = ${tool('emstrip')}

[built-in options]
b_staticpic = false
cpp_args = ['-fwasm-exceptions']
cpp_link_args = ['-fwasm-exceptions', '-O1']

[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
`;
}

/** Gives the path of its file. */
export function buildEngine(): string {
  step(join(root, 'dev'), ['wasm-tools']);
  unpackSources(sourcesFolder);
  const env = { PATH: `${process.env.PATH}${delimiter}${join(wasmEnvironment, 'bin')}` };
  const options = [`-Dwasm_sources=${sourcesFolder}`, `-Dwerror=${process.env.CI === 'true'}`];
  const settings = `# ${options.join(' ')}\n${crossFile()}`;
  const file = join(wasmBuildFolder, 'emscripten.ini');
  if (!existsSync(join(wasmBuildFolder, 'build.ninja')) || readFileSync(file, 'utf8') !== settings) {
    rmSync(join(wasmBuildFolder, 'meson-private'), { recursive: true, force: true });
    mkdirSync(wasmBuildFolder, { recursive: true });
    writeFileSync(file, settings);
    step('meson', ['setup', wasmBuildFolder, root, '--cross-file', file, ...options], env);
  }
  step('ninja', ['--quiet', '-C', wasmBuildFolder, 'wasm/optimised.wasm'], env);
  return join(wasmBuildFolder, 'wasm/optimised.wasm');
}
