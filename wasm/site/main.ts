// The page as a static site. Its engine is phaseloop.wasm, in workers that can be ended at any moment.

import { startPage } from '../../app/viewer/start.tsx';
import type { Job, Reply } from './worker.ts';

/** tools/wasm/site.ts fills these in. */
declare const ENGINE_FILE: string;
declare const WORKER_SOURCE: string;

/** A run and a search stop by themselves. This is for a long built-in call, which never looks at their limits. */
const PATIENCE_SECONDS = 30;
/** Saving the site for offline use would slow the first result. */
const SAVE_AFTER_MS = 1000;

/** The file is gzipped under a plain name, so that no server needs to know how to compress it or what it is. */
async function loadEngine(): Promise<WebAssembly.Module> {
  try {
    const { ok, body, status } = await fetch(ENGINE_FILE);
    if (!ok || !body) throw new Error(`the server answered with status ${status}`);
    const bytes = body.pipeThrough(new DecompressionStream('gzip'));
    return await WebAssembly.compileStreaming(new Response(bytes, { headers: { 'content-type': 'application/wasm' } }));
  } catch (cause) {
    const advice = location.protocol === 'file:' ? 'Open it from a web server.' : 'Reload it to try again.';
    throw new Error(`This page could not load its engine: ${(cause as Error).message}. ${advice}`, { cause });
  }
}

const engine = loadEngine();
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: 'text/javascript' }));
const idleWorkers = [new Worker(workerAddress)];

function replyOf(worker: Worker, job: Job, signal: AbortSignal): Promise<Reply> {
  const { promise, resolve, reject } = Promise.withResolvers<Reply>();
  const giveUp = () => reject(signal.reason);
  const timer = setTimeout(
    () => reject(new Error(`The script was stopped after ${PATIENCE_SECONDS} seconds.`)),
    PATIENCE_SECONDS * 1000,
  );
  signal.addEventListener('abort', giveUp);
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = (event) => {
    event.preventDefault();
    reject(new Error(`The engine failed: ${event.message}`));
  };
  worker.postMessage(job);
  return promise.finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', giveUp);
  });
}

async function askEngine(route: string, body: string, signal: AbortSignal): Promise<string> {
  const module = await engine;
  signal.throwIfAborted();
  const worker = idleWorkers.pop() ?? new Worker(workerAddress);
  const { exitCode, stdout, stderr } = await replyOf(worker, { module, route, body }, signal).catch((error) => {
    worker.terminate();
    throw error;
  });
  idleWorkers.push(worker);
  if (exitCode !== 0) throw new Error(stderr);
  return stdout;
}

startPage(askEngine);
// Afterwards, so that the engine is downloaded only once. The page works without it, and a request reports any failure.
engine
  .then(() => new Promise((resolve) => setTimeout(resolve, SAVE_AFTER_MS)))
  .then(() => navigator.serviceWorker.register('offline.js'))
  .catch(() => {});
