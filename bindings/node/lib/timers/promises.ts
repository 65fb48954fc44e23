import { rules } from 'native:host';
import * as timers from 'native:timers';

const errors = () => require('../../../common/coded_errors.ts') as typeof import('../../../common/coded_errors.ts');
const events = () => require('../../event_helpers.ts') as typeof import('../../event_helpers.ts');

interface Options {
  signal?: AbortSignal;
  ref?: boolean;
}

/** Throws for bad arguments, and for a signal that has aborted already. */
function check(delay: unknown, options: Options | undefined): void {
  if (delay !== undefined && typeof delay !== 'number' && rules.promisedTimersCheckDelay) {
    throw errors().invalidArgType('delay', 'number', delay);
  }
  if (options === undefined) return;
  errors().validateObject(options, 'options');
  errors().validateAbortSignal(options.signal, 'options.signal');
  if (typeof (options.ref ?? true) !== 'boolean') throw errors().invalidArgType('options.ref', 'boolean', options.ref);
  if (options.signal?.aborted) throw errors().abortError(options.signal);
}

function wait<Handle extends { unref(): unknown }>(
  delay: unknown,
  options: Options | undefined,
  start: (resolve: (value: unknown) => void) => Handle,
  cancel: (handle: Handle) => void,
): Promise<unknown> {
  const { promise, resolve, reject } = Promise.withResolvers();
  let handle: Handle;
  try {
    check(delay, options);
    handle = start(resolve);
  } catch (error) {
    reject(error);
    return promise;
  }
  if (options?.ref === false) handle.unref();
  const signal = options?.signal;
  if (!signal) return promise;

  const stopListening = events().onAbort(signal, () => {
    cancel(handle);
    reject(errors().abortError(signal));
  });
  // With a signal, Node's result is five jobs behind the timer: one hop in, three for `finally`, and one hop out.
  return new Promise((fulfil, fail) => promise.then().finally(stopListening).then(fulfil, fail));
}

function setTimeout(delay?: number, value?: unknown, options?: Options): Promise<unknown> {
  return wait<NodeJS.Timeout>(
    delay,
    options,
    (resolve) => timers.setTimeout(resolve, delay, value),
    timers.clearTimeout,
  );
}

function setImmediate(value?: unknown, options?: Options): Promise<unknown> {
  return wait<NodeJS.Immediate>(
    undefined,
    options,
    (resolve) => timers.setImmediate(resolve, value),
    timers.clearImmediate,
  );
}

class Scheduler {
  constructor() {
    throw errors().codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
  }

  wait(delay?: number, options?: Options): Promise<unknown> {
    return setTimeout(delay, undefined, options);
  }

  yield(): Promise<unknown> {
    return setImmediate();
  }
}

const scheduler: Scheduler = Object.create(Scheduler.prototype);

async function* setInterval(delay?: number, value?: unknown, options?: Options): AsyncGenerator<unknown> {
  check(delay, options);
  const signal = options?.signal;
  let owed = 0;
  let sleeper: PromiseWithResolvers<void> | undefined;
  const wake = (how?: Promise<void>) => {
    sleeper?.resolve(how);
    sleeper = undefined;
  };
  const interval = timers.setInterval(() => {
    owed++;
    wake();
  }, delay);
  if (options?.ref === false) interval.unref();
  const stopListening =
    signal &&
    events().onAbort(signal, () => {
      timers.clearInterval(interval);
      if (sleeper) wake(Promise.reject(errors().abortError(signal)));
    });

  try {
    // Periods that passed before an abort are still yielded.
    while (owed > 0 || !signal?.aborted) {
      if (owed === 0) {
        sleeper = Promise.withResolvers();
        await sleeper.promise;
      }
      yield value;
      owed--;
    }
    throw errors().abortError(signal);
  } finally {
    timers.clearInterval(interval);
    stopListening?.();
  }
}

export default { setTimeout, setImmediate, setInterval, scheduler };
