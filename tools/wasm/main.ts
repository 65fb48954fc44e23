// ./dev wasm [test [NAME...]]
// Builds the WebAssembly engine, its launcher and the site in build-wasm/, and with `test` runs test/wasm on them.

import { join } from 'node:path';
import { root, step } from '../project.ts';
import { buildForWebAssembly } from './build.ts';

const [action, ...names] = process.argv.slice(2);
if (action !== undefined && action !== 'test') {
  console.error('Usage: ./dev wasm [test [NAME...]]');
  process.exit(2);
}
buildForWebAssembly();
if (action) step(join(root, 'dev'), ['test', '--wasm', ...names]);
