// Calls one test or hook function by Jest's rules.
import { queueMicrotask } from 'native:host';
import { refuse } from '../refusals.ts';
import { isThenable } from '../scheduling.ts';
import { startTimeLimit, timedOut } from '../time_limit.ts';
import type { Step } from './tree.ts';

/** Undefined if all went well. */
export type Failure = { error: unknown } | undefined;

export function runStep({ body }: Step, self: object, limit: number, isHook: boolean): Promise<Failure> {
  const { promise, resolve } = Promise.withResolvers<Failure>();
  const fail = (error: unknown) => resolve({ error });
  const cancelLimit = startTimeLimit(limit, () => fail(timedOut(limit)));
  let result: unknown;
  let calls = 0;
  let hasEnded = false;

  function done(error?: unknown): void {
    if (++calls > 1 && !hasEnded) {
      const repeated = new Error('done() was called more than once');
      fail(repeated);
      throw repeated;
    }
    queueMicrotask(() => {
      if (result !== undefined) fail(new Error('A function that takes done cannot also return something'));
      else if (!error) resolve(undefined);
      else if (hasEnded) void Promise.reject(error);
      else fail(error);
    });
  }

  try {
    if (body.constructor.name === 'GeneratorFunction') refuse('test', 'generator functions as tests or hooks');
    if (body.length > 0) {
      result = body.call(self, done);
    } else {
      result = body.call(self);
      if (isThenable(result)) result.then(() => resolve(undefined), fail);
      else if (isHook || result === undefined) resolve(undefined);
      else fail(new Error('A test can return only a promise or undefined'));
    }
  } catch (error) {
    fail(error);
  }
  return promise.then((failure) => {
    hasEnded = true;
    cancelLimit();
    return failure;
  });
}
