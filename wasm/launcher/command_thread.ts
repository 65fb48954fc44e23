import { existsSync } from 'node:fs';
import { Engine } from '../host/engine.ts';
import { nodeHost } from './node_host.ts';
import { paths, posixPaths, withEnginePaths } from './paths.ts';
import { searchServices } from './search_pool.ts';
import type { CommandThreadData } from './threads.ts';

/** Gives the command's exit code. */
export function runCommand(data: CommandThreadData): number {
  const services = searchServices(data, (endOfHeap) => engine.snapshot(endOfHeap));
  const engine: Engine = new Engine(data.module, {
    ...nodeHost(data, services),
    takeSignal: () => Atomics.exchange(data.signal, 0, 0),
  });
  return engine.run(paths === posixPaths ? data.args : withEnginePaths(data.args, paths, existsSync));
}
