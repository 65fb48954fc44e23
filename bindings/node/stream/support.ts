// The helpers that readable-stream expects of its platform.
export { promisify } from '../util/promisify.ts';

export const kEmptyObject = Object.freeze({});
export const createDeferredPromise = () => Promise.withResolvers();
export const debuglog = () => () => {};
export const AbortSignalAny = (signals: AbortSignal[]): AbortSignal => AbortSignal.any(signals);
export const deprecate = (...args: unknown[]): unknown => require('node:util').deprecate(...args);
export const addAbortListener = (...args: unknown[]): unknown =>
  require('../event_helpers.ts').addAbortListener(...args);
export const inspect = (...args: unknown[]): string => require('../../common/inspect.ts').inspect(...args);

export function once(callback: (...args: unknown[]) => void): (...args: unknown[]) => void {
  let called = false;
  return function (this: unknown, ...args) {
    if (called) return;
    called = true;
    callback.apply(this, args);
  };
}
