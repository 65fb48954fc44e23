import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { execute, root, unhurried } from '../support/phaseloop.js';

export const launcher = join(root, 'build-wasm/bin/phaseloop.cjs');

/** Runs a command as the npm package does where the native program does not fit. */
export const viaLauncher = (args, options) => execute(process.execPath, [launcher, ...unhurried(args)], options);

let module;
const idleThreads = [];

/** The same engine, without the start of a process. It works in the checkout's folder, and can start no program. */
export async function inThread(args) {
  module ??= new WebAssembly.Module(readFileSync(join(root, 'build-wasm/bin/phaseloop.wasm')));
  const settings = { workerData: module, resourceLimits: { stackSizeMb: 256 } };
  const thread = idleThreads.pop() ?? new Worker(join(import.meta.dirname, 'engine_thread.js'), settings);
  thread.ref();
  thread.postMessage(unhurried(args));
  const [result] = await once(thread, 'message');
  thread.unref();
  idleThreads.push(thread);
  return result;
}
