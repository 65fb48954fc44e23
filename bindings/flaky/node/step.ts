// Calls one test or hook function by the rules of node:test.
import { AsyncLocalStorage } from 'node:async_hooks';
import { jobs } from '../scheduling.ts';
import { startTimeLimit, timedOut } from '../time_limit.ts';
import type { Task } from './tasks.ts';

export type Body = (this: object, context: object, done?: (error?: unknown) => void) => unknown;

/** Whose work is running. It decides where a declaration belongs, and whom an uncaught error fails. */
export const owner = new AsyncLocalStorage<Task | 'hook' | 'file'>();

/** A time limit, which something else may also bring to an early end. */
export class Deadline {
  readonly #over = Promise.withResolvers<void>();
  readonly cancel: () => void;

  constructor(limit: number) {
    const expire = () => this.#over.reject(timedOut(limit));
    this.cancel = startTimeLimit(Math.max(limit, 1), expire, { holdsLoop: false });
    this.#over.promise.catch(() => {});
  }

  cutShort(): void {
    this.#over.resolve();
  }

  /** Node goes on in the fourth job after `work` has settled. */
  race(work: unknown): Promise<unknown> {
    return jobs(3, Promise.race([work, this.#over.promise]));
  }
}

/** Gives what to wait for. Only a function with exactly two parameters gets `done`. */
export function call(body: Body, context: object, by: Task | 'hook'): unknown {
  if (body.length !== 2) return owner.run(by, () => body.call(context, context));
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  let calls = 0;
  const done = (error?: unknown) => {
    if (++calls === 2) throw new Error('done() was called more than once');
    if (error) reject(error);
    else resolve();
  };
  const result = owner.run(by, () => body.call(context, context, done));
  if (!(result instanceof Promise)) return promise;
  const complain = () => Promise.reject(new Error('It both takes done and returns a promise'));
  return result.then(complain, complain);
}

export class Hook {
  readonly #body: Body;
  readonly #limit: number;
  #firstRun: Promise<void> | undefined;

  constructor(body: Body, options?: { timeout?: number }) {
    this.#body = typeof body === 'function' ? body : () => {};
    this.#limit = options?.timeout ?? Infinity;
  }

  async run(context: object): Promise<void> {
    const deadline = new Deadline(this.#limit);
    try {
      await deadline.race(call(this.#body, context, 'hook'));
    } finally {
      await jobs(2);
      deadline.cancel();
    }
  }

  /** Everybody who asks gets the result of the one run. */
  runOnce(context: object): Promise<void> {
    this.#firstRun ??= this.run(context);
    return this.#firstRun;
  }
}
