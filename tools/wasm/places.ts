import { join } from 'node:path';
import { root } from '../project.ts';

export const wasmEnvironment = join(root, '.environment-wasm');
export const sourcesFolder = join(root, '.cache/wasm-sources');
export const wasmBuildFolder = join(root, 'build-wasm');
