// What the preload needs of Node, taken before a test can fake it, and the one way in which it wraps a function.

import fs from 'node:fs';

export const { setTimeout, clearTimeout, setImmediate } = globalThis;
export const { access, existsSync, openSync, readFileSync, writeSync } = fs;
const { bigint } = process.hrtime;

/** Milliseconds on a clock that all processes share. */
export const now = () => Number(bigint()) / 1e6;

// biome-ignore lint/suspicious/noExplicitAny: Node's internals have no types.
export type Internal = any;

/** A proxy keeps the function's name, length and properties. `call` makes the original call, now or later. */
export function wrap(
  owner: Internal,
  name: string,
  wrapper: (call: () => Internal, args: Internal[], self: Internal) => unknown,
) {
  if (typeof owner?.[name] !== 'function') return;
  const value = new Proxy(owner[name], {
    apply: (target, self, args) => wrapper(() => Reflect.apply(target, self, args), args, self),
  });
  // Node 18's performance.now is read-only.
  if (!Reflect.set(owner, name, value)) Reflect.defineProperty(owner, name, { value });
}

/** Calls `watcher` before each `new`. If it returns arguments, they are used instead. */
export function wrapClass(original: Internal, watcher: (args: Internal[]) => Internal[] | undefined): Internal {
  const proxy: Internal = new Proxy(original, {
    construct: (target, args, made) => Reflect.construct(target, watcher(args) ?? args, made === proxy ? target : made),
  });
  Object.defineProperty(original.prototype, 'constructor', { value: proxy });
  return proxy;
}
