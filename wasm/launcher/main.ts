// The command of the npm package. It runs the native program where that fits, and otherwise the WebAssembly engine.

import { join } from 'node:path';
import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import type { ThreadData } from './threads.ts';

const USAGE_EXIT_CODE = 2;

function refuse(message: string): never {
  console.error(`phaseloop: ${message}`);
  process.exit(USAGE_EXIT_CODE);
}

async function launch(): Promise<void> {
  const args = process.argv.slice(2);
  const choice = process.env.PHASELOOP_ENGINE || 'any';
  if (!['any', 'native', 'wasm'].includes(choice)) refuse('PHASELOOP_ENGINE must be native or wasm');
  if (choice !== 'wasm') {
    const { canRun, runNative } = await import('./native.ts');
    const program = join(__dirname, 'phaseloop');
    if (canRun(program)) return runNative(program, args);
    if (choice === 'native') refuse('the native program does not run here; unset PHASELOOP_ENGINE');
  }
  (await import('./main_thread.ts')).runOnWebAssembly(join(__dirname, 'phaseloop.wasm'), args);
}

async function work(data: ThreadData): Promise<void> {
  if ('toSearch' in data) (await import('./search_thread.ts')).serveSearches(data);
  else parentPort?.postMessage((await import('./command_thread.ts')).runCommand(data));
}

if (isMainThread) launch();
else work(workerData);
