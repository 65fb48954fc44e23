// Runs one test or hook function until it settles, fails or runs out of time.
import { addedDelay, excuseTimer } from 'native:flaky';
import { clearTimeout, setTimeout } from 'native:timers';
import type { Step, Test } from './tree.ts';

/** Undefined if all went well. */
export type Failure = { error: unknown } | undefined;

const running: ((failure: Failure) => void)[] = [];

/** Fails the innermost step that is running, as an uncaught error does. Says whether there was one. */
export function failRunningStep(error: unknown): boolean {
  const finish = running.at(-1);
  finish?.({ error });
  return finish !== undefined;
}

export function runStep(step: Step, test: Test | undefined, timeout: number, cleanUps: Step[]): Promise<Failure> {
  const { promise, resolve } = Promise.withResolvers<Failure>();
  let timer: NodeJS.Timeout | undefined;
  let limit = step.timeout ?? timeout;
  let returned = false;

  function finish(failure: Failure): void {
    if (!running.includes(finish)) return;
    running.splice(running.indexOf(finish), 1);
    clearTimeout(timer);
    resolve(failure);
  }

  // A delay that the search adds is not held against the limit: it looks for races, not for slowness. All
  // delay so far is allowed for, since the step may be waiting for a request that was made before its timer.
  function startTimer(wait: number, allowedFor = 0): void {
    clearTimeout(timer);
    if (!(wait > 0 && wait < 2 ** 31) || !running.includes(finish)) return;
    timer = setTimeout(() => {
      const added = addedDelay() - allowedFor;
      if (added > 0) startTimer(added, allowedFor + added);
      else finish({ error: new Error(`Timed out after ${limit} ms`) });
    }, wait);
    excuseTimer();
  }

  running.push(finish);
  try {
    const result = step.run({
      test,
      afterwards: (cleanUp) => void cleanUps.push(cleanUp),
      setTimeout(milliseconds) {
        limit = milliseconds;
        if (returned) startTimer(limit);
      },
    }) as PromiseLike<unknown> | undefined;
    returned = true;
    if (typeof result?.then === 'function') {
      startTimer(limit);
      result.then(
        () => finish(undefined),
        (error) => finish({ error }),
      );
    } else {
      finish(undefined);
    }
  } catch (error) {
    finish({ error });
  }
  return promise;
}

/** Calls a function that takes `done`, and gives a promise that `done` settles. */
export function untilDone(call: (done: (error?: unknown) => void) => unknown): Promise<void> {
  return new Promise((resolve, reject) => {
    let calls = 0;
    const done = (error?: unknown) => {
      if (++calls > 1) throw new Error('done() was called more than once');
      if (error) reject(error);
      else resolve();
    };
    (call(Object.assign(done, { fail: reject })) as PromiseLike<unknown> | undefined)?.then?.(undefined, reject);
  });
}
