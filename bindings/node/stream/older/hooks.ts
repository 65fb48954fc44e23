import type { Readable } from 'node:stream';

type Callback = (error?: unknown, data?: unknown) => void;
type Hook = (this: Readable, ...values: unknown[]) => PromiseLike<unknown> | undefined;

/** On Node 15 and 16, a promise that `_transform`, `_final` and their kin return does for the callback if it is first. */
export function withPromise(hook: Hook): Hook {
  return function (...values) {
    const callback = values.pop() as Callback;
    let isCalled = false;
    const result = hook.call(this, ...values, (error: unknown, data: unknown) => {
      isCalled = true;
      callback(error, data);
    });
    result?.then?.(
      (data) => isCalled || process.nextTick(callback, null, data),
      (error) => isCalled || process.nextTick(callback, error),
    );
    return undefined;
  };
}
