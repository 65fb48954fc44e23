// Carries the async context through promises, for which the engine has no hook.
import { currentContext, enterContext } from 'native:async_context';

type Callback = (...values: never[]) => unknown;

export function runInContext(context: unknown, callback: Callback, receiver: unknown, values: unknown[]): unknown {
  const outer = currentContext();
  enterContext(context);
  try {
    return Reflect.apply(callback, receiver, values);
  } finally {
    enterContext(outer);
  }
}

/** A thenable's `then` is called from a job of its own, which would have no context. */
function keepContextOfThenable(value: unknown, context: unknown): unknown {
  if (context === undefined || Object(value) !== value || value instanceof Promise) return value;
  const { then } = value as { then?: Callback };
  if (typeof then !== 'function') return value;
  // biome-ignore lint/suspicious/noThenProperty: it stands in for a thenable.
  return { then: (...settlers: unknown[]) => runInContext(context, then, value, settlers) };
}

function rethrow(error: unknown): never {
  throw error;
}

let isCarrying = false;

export function carryContextToReactions(): void {
  if (isCarrying) return;
  isCarrying = true;
  const { prototype } = (async () => {})().constructor;
  const plainThen = prototype.then;
  // The context lasts until the job ends, so that a promise which the reaction rejects is rejected in it.
  const inContext = (context: unknown, reaction: unknown) =>
    typeof reaction !== 'function'
      ? reaction
      : (value: unknown) => {
          enterContext(context);
          return keepContextOfThenable(reaction(value), context);
        };
  // biome-ignore lint/suspicious/noThenProperty: it replaces the promise's own.
  prototype.then = function then(fulfilled: unknown, rejected: unknown) {
    const context = currentContext();
    if (context === undefined) return plainThen.call(this, fulfilled, rejected);
    const onRejected = typeof rejected === 'function' ? rejected : rethrow;
    return plainThen.call(this, inContext(context, fulfilled), inContext(context, onRejected));
  };
}

/** One call of an async function. Its rewritten awaits read `frame.resume(await frame.suspend(operand))`. */
export class AsyncFrame {
  #context: unknown;
  #isSuspended = false;

  suspend(operand: unknown): unknown {
    this.#context = currentContext();
    this.#isSuspended = true;
    return keepContextOfThenable(operand, this.#context);
  }

  resume(value?: unknown): unknown {
    if (this.#isSuspended) enterContext(this.#context);
    this.#isSuspended = false;
    return value;
  }
}

export function asyncFrame(): AsyncFrame {
  return new AsyncFrame();
}
