// Requests that the thread pool or the system answers later: files, DNS, crypto, zlib, connecting, a child's exit.

import { AsyncResource } from 'node:async_hooks';
import { hold, holdResult, isOwnWork } from './delays.ts';
import { callerIn, callStack } from './frames.ts';
import { type Internal, wrap } from './originals.ts';
import { currentSite, type Delay, enter, finish, onCallback, type Site, Work } from './work.ts';

/** These only look, so it also matters how old the answer is when it arrives. */
const QUERIES = new Set(['stat', 'lstat', 'access', 'readdir', 'readlink', 'realpath']);

/** The request that the file call now being made stands for. */
let fileRequest: Work | undefined;

export function watchFileRequest(resource: object) {
  const work = fileRequest;
  onCallback.set(resource, () => (work ? finish(work) : enter(undefined)));
}

/** "fs.readFile (open)", where one call makes several requests. */
function describeFileCall(operation: string, frames: NodeJS.CallSite[]): string {
  const caller = callerIn(frames);
  const api = frames
    .slice(0, caller && frames.indexOf(caller))
    .findLast((frame) => /^node:(fs|internal\/fs\/promises)$/.test(frame.getFileName() ?? ''))
    ?.getFunctionName();
  return api && /^(readFile|writeFile|appendFile)$/.test(api) ? `fs.${api} (${operation})` : `fs.${operation}`;
}

/** Node reuses the arrays in which it returns a file's status. */
const kept = (value: unknown) => (ArrayBuffer.isView(value) ? (value as Float64Array).slice() : value);

function holdCallback(resource: Internal, name: string, delay: Delay) {
  let callback = resource[name];
  const held = (...args: unknown[]) => {
    const result = args.map(kept);
    const resume = AsyncResource.bind(() => callback.apply(resource, result));
    holdResult(delay, () => {
      onCallback.get(resource)?.();
      resume();
    });
  };
  Object.defineProperty(resource, name, {
    configurable: true,
    get: () => held,
    set: (value) => {
      callback = value;
    },
  });
}

function holdPromise(answer: Promise<unknown>, delay: Delay, work: Work) {
  return new Promise((resolve, reject) => {
    const later = (settle: (value: unknown) => void) => (value: unknown) =>
      holdResult(delay, () => {
        finish(work);
        settle(value);
      });
    answer.then(later(resolve), later(reject));
  });
}

/** Under --pending-deprecation, asking for it would print a warning. */
function fileBinding(): Internal {
  const own = Object.getOwnPropertyDescriptor(process, 'noDeprecation');
  Reflect.set(process, 'noDeprecation', true);
  const binding = (process as Internal).binding('fs');
  if (own) Object.defineProperty(process, 'noDeprecation', own);
  else Reflect.deleteProperty(process, 'noDeprecation');
  return binding;
}

/** Wraps the binding under `node:fs`, which no test mocks and every stream and library goes through. */
export function watchFiles() {
  const binding = fileBinding();
  const unstarted = new Set<() => unknown>();
  const startLate = (delay: Delay, start: () => unknown) => {
    unstarted.add(start);
    hold(delay, () => unstarted.delete(start) && start());
  };
  // The thread pool finishes what it has been given before the process exits.
  wrap(process, 'reallyExit', (call) => {
    for (const start of unstarted) start();
    return call();
  });
  const { FSReqCallback, kUsePromises } = binding;
  for (const name of Object.keys(binding).filter((name) => /^[a-z]/.test(name))) {
    const operation = name.replace(/FileHandle|Buffers?|String/, '');
    wrap(binding, name, (call, args) => {
      const request = args.find((arg) => arg === kUsePromises || arg instanceof FSReqCallback);
      if (!request || isOwnWork) return call();
      const frames = callStack();
      const site = currentSite(frames);
      if (!site) return call();

      const work = new Work(QUERIES.has(name) ? 'query' : 'request', describeFileCall(operation, frames), site);
      const start = () => {
        fileRequest = work;
        try {
          if (request !== kUsePromises) watchFileRequest(request);
          return call();
        } finally {
          fileRequest = undefined;
        }
      };
      const [lateStart, lateResult] = [work.planned('h'), work.planned('r')];
      if (request === kUsePromises) {
        if (lateStart) return new Promise((resolve) => startLate(lateStart, () => resolve(start())));
        return lateResult ? holdPromise(start(), lateResult, work) : start();
      }
      if (lateResult) holdCallback(request, 'oncomplete', lateResult);
      return void (lateStart ? startLate(lateStart, start) : start());
    });
  }
}

/** For a request that changes nothing, so that only its result need be late. `name` is its callback's. */
export function watchResult(resource: object, site: Site, what: string, name: string): Work {
  const work = new Work('request', what, site);
  const delay = work.planned('h');
  if (delay) holdCallback(resource, name, delay);
  onCallback.set(resource, () => finish(work));
  return work;
}

export function watchZlib(handle: Internal, site: Site) {
  const { write, close } = handle;
  let afterStart: (() => void)[] | undefined;
  const define = (name: string, value: unknown) =>
    Object.defineProperty(handle, name, { value, configurable: true, writable: true });
  define('write', (...args: unknown[]) => {
    const work = new Work('request', 'zlib request', site);
    const delay = work.planned('h');
    onCallback.set(handle, () => finish(work));
    if (!delay) return write.apply(handle, args);
    const waiting = [() => write.apply(handle, args)];
    afterStart = waiting;
    hold(delay, () => {
      afterStart = undefined;
      for (const action of waiting) action();
    });
  });
  // Node aborts on a write to a closed stream.
  define('close', () => (afterStart ? afterStart.push(() => close.call(handle)) : close.call(handle)));
}
