// The engine blocks, so it runs in threads. The main thread does for them all that needs an event loop.

import { Worker } from 'node:worker_threads';
import type { TerminalSize } from './disk.ts';
import type { Line } from './mailbox.ts';
import type { SearchThreadData } from './search_thread.ts';

/** What every thread of the engine is given. */
export interface Shared {
  module: WebAssembly.Module;
  terminal: TerminalSize;
  toMain: Line;
  /** Whether a search's runs may start programs, which can change the real files. */
  mayChangeFiles: boolean;
}

export interface CommandThreadData extends Shared {
  args: string[];
  /** Holds a signal that the engine has not yet taken, or 0. */
  signal: Int32Array;
}

export type ThreadData = CommandThreadData | SearchThreadData;

/** QuickJS counts only the part of its frames that is in the engine's memory. The rest is on the thread's own stack. */
export const SCRIPT_STACK_BYTES = 5 * 2 ** 20;
const THREAD_STACK_MEGABYTES = 256;

/** The bundle is one file, which looks at its `workerData` to see which thread it is. */
export function startThread(workerData: ThreadData): Worker {
  const lines = 'toSearch' in workerData ? [workerData.toMain, workerData.toSearch] : [workerData.toMain];
  return new Worker(__filename, {
    workerData,
    transferList: lines.map(({ port }) => port),
    resourceLimits: { stackSizeMb: THREAD_STACK_MEGABYTES },
  });
}
