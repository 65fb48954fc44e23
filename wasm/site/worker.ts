// Answers each of the page's requests with `phaseloop play --worker ROUTE`, in a new instance of the engine.

import { Engine } from '../host/engine.ts';
import { capturedStreams } from '../host/streams.ts';
import { browserHost } from './browser_host.ts';

export interface Job {
  module: WebAssembly.Module;
  route: string;
  body: string;
}

export interface Reply {
  exitCode: number;
  stdout: string;
  stderr: string;
}

/**
 * QuickJS turns deep recursion into a RangeError only if its own limit comes before the end of the browser's stack,
 * whose size no page can ask for or change. So a request that reaches that end is made again with the next of these.
 */
const stackSizes = [5120, 800, 560, 400, 280, 200, 140, 100, 70].map((kilobytes) => kilobytes * 1024);

const isStackOverflow = ({ message }: Error) => /call stack|too much recursion/.test(message);

function answer({ module, route, body }: Job, [bytes, ...smaller] = stackSizes): Reply {
  const { streams, written } = capturedStreams(body);
  try {
    const host = browserHost(streams, { bytes, isEnough: bytes === stackSizes[0] });
    const exitCode = new Engine(module, host).run(['play', '--worker', route]);
    return { exitCode, ...written() };
  } catch (error) {
    if (smaller.length > 0 && isStackOverflow(error as Error)) return answer({ module, route, body }, smaller);
    throw error;
  }
}

globalThis.onmessage = ({ data }: MessageEvent<Job>) => postMessage(answer(data));
