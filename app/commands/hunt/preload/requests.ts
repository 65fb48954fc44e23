// Requests that the thread pool or the system answers later: DNS, crypto, zlib, connecting, a child's exit.

import { AsyncResource } from 'node:async_hooks';
import { hold, holdResult, inPollPhase } from './delays.ts';
import type { Internal } from './originals.ts';
import { Turn } from './pool.ts';
import { finish, onCallback, type Site, Work } from './work.ts';

/** Node reuses the arrays in which it returns a file's status. */
const kept = (value: unknown) => (ArrayBuffer.isView(value) ? (value as Float64Array).slice() : value);

/** Gives `defer` the call of the callback in `resource[name]`. Returns a function that says whether there is one. */
export function deferCallback(resource: Internal, name: string, defer: (callBack: () => void) => void): () => boolean {
  let callback = resource[name];
  const standIn = (...args: unknown[]) => {
    const result = args.map(kept);
    defer(AsyncResource.bind(() => callback.apply(resource, result)));
  };
  Object.defineProperty(resource, name, {
    configurable: true,
    get: () => standIn,
    set: (value) => {
      callback = value;
    },
  });
  return () => Boolean(callback);
}

export interface ResultKind {
  what: string;
  /** The property that holds its callback. */
  callback: string;
  usesPool?: boolean;
}

/** For a request that changes nothing, so that only its result need be late. */
export function watchResult(resource: Internal, site: Site, { what, callback, usesPool }: ResultKind) {
  const work = new Work('request', what, site);
  const delay = work.planned('h');
  const turn = usesPool ? new Turn(delay !== undefined) : undefined;
  const arrive = () => {
    turn?.end();
    finish(work);
  };
  let hasCallback = () => Boolean(resource[callback]);
  if (delay || turn?.hasToWait) {
    onCallback.set(resource, () => finish(work));
    hasCallback = deferCallback(resource, callback, (callBack) => {
      const release = () => {
        arrive();
        callBack();
      };
      const wait = () => (delay ? holdResult(delay, release) : inPollPhase(release));
      if (turn) turn.whenBegun(wait);
      else wait();
    });
  } else {
    onCallback.set(resource, arrive);
  }
  // A synchronous call makes the same resource, and gives it no callback.
  if (turn) void (async () => (await hasCallback)() || turn.end())();
}

export function watchZlib(handle: Internal, site: Site) {
  const { write, close } = handle;
  let afterStart: (() => void)[] | undefined;
  const define = (name: string, value: unknown) =>
    Object.defineProperty(handle, name, { value, configurable: true, writable: true });
  define('write', (...args: unknown[]) => {
    const work = new Work('request', 'zlib request', site);
    const delay = work.planned('h');
    const turn = new Turn(delay !== undefined);
    onCallback.set(handle, () => {
      turn.end();
      finish(work);
    });
    const waiting = [() => write.apply(handle, args)];
    afterStart = waiting;
    const start = () => {
      afterStart = undefined;
      for (const action of waiting) action();
    };
    turn.whenBegun(() => (delay ? hold(delay, start) : start()));
  });
  // Node aborts on a write to a closed stream.
  define('close', () => (afterStart ? afterStart.push(() => close.call(handle)) : close.call(handle)));
}
