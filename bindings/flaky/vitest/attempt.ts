// One run of a Vitest test with its hooks, and the context that they are given.
import { defineLazy } from '../../common/properties.ts';
import { refuseInTests } from '../refusals.ts';
import { isThenable, jobs } from '../scheduling.ts';
import { Stopwatch, startTimeLimit, timedOut } from '../time_limit.ts';
import { type Callable, config, inward, type Step, type Test } from './tree.ts';

const JOBS_BEFORE_TEST = 11;
const JOBS_AFTER_STEP = 5;
const skipSignal = new Error('Skipped');

/** What the matchers and mocks do around each test. They add to it when they are loaded. */
export const aroundTests = { before: [] as ((test: Test) => void)[], after: [] as ((test: Test) => void)[] };

/** A step that blocks the loop beyond its limit fails too. */
export async function runStep({ body, timeout }: Step, argument: unknown, expired?: (error: Error) => void) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const stopwatch = new Stopwatch();
  const expire = () => {
    const error = timedOut(timeout);
    expired?.(error);
    reject(error);
  };
  const cancelLimit = startTimeLimit(timeout, expire);
  const finish = (value: unknown) => (stopwatch.exceeds(timeout) ? expire() : resolve(value));
  try {
    const result = body(argument);
    if (isThenable(result)) result.then(finish, reject);
    else finish(result);
    return await promise;
  } finally {
    cancelLimit();
    await jobs(JOBS_AFTER_STEP);
  }
}

/** A function that a `before` hook returns is its clean-up. */
export async function runSetUp(hook: Step, argument: unknown, cleanUps: Step[], expired?: (error: Error) => void) {
  const result = await runStep(hook, argument, expired);
  if (typeof result === 'function') cleanUps.unshift({ body: () => result(), timeout: hook.timeout });
}

export class Attempt {
  /** The one that began last. */
  static current: Attempt | undefined;
  readonly test: Test;
  readonly context: Record<string, unknown>;
  readonly #result: Required<NonNullable<Test['result']>> = { state: 'run', errors: [] };
  #controller: AbortController | undefined;
  #isSkipped = false;

  constructor(test: Test) {
    this.test = Object.assign(test, { result: this.#result, onFinished: [], onFailed: [] });
    const refuseDone = () => {
      throw new Error('Vitest has no done callback. Return a promise instead');
    };
    this.context = Object.assign(refuseDone as never, {
      task: test,
      skip: (condition: unknown) => this.#skip(condition),
      onTestFinished: (handler: Callable) => void test.onFinished?.push(handler),
      onTestFailed: (handler: Callable) => void test.onFailed?.push(handler),
      annotate: async (message: string, type = 'notice') => ({ message, type }),
    });
    defineLazy(this.context, {
      signal: () => this.#signalController().signal,
      expect: () => (require('./expect.ts') as typeof import('./expect.ts')).expectFor(test),
    });
    refuseInTests(this.context, '', 'benchmarks', 'bench');
  }

  /** Gives the errors, or undefined if the test has skipped itself. */
  async run(): Promise<unknown[] | undefined> {
    const { test, context } = this;
    const suites = inward(test.suite);
    const abort = (error: Error) => this.#signalController().abort(error);
    const cleanUps: Step[] = [];
    Attempt.current = this;
    await jobs(JOBS_BEFORE_TEST);

    await this.#noteErrors(async () => {
      for (const prepare of aroundTests.before) prepare(test);
      for (const hook of suites.flatMap(({ hooks }) => hooks.beforeEach))
        await runSetUp(hook, context, cleanUps, abort);
      await runStep({ body: () => this.#callBody(), timeout: test.timeout }, context, abort);
      for (const check of aroundTests.after) check(test);
      if (this.#result.state === 'run') this.#result.state = 'pass';
    });
    await this.#noteErrors(async () => {
      const hooks = suites.flatMap((suite) => suite.hooks.afterEach).reverse();
      for (const hook of [...hooks, ...cleanUps]) await runStep(hook, context, abort);
    });
    await this.#runHandlers(test.onFinished);
    if (this.#result.state === 'fail') await this.#runHandlers(test.onFailed);

    Attempt.current = undefined;
    return this.#isSkipped ? undefined : this.#result.errors;
  }

  async #callBody(): Promise<void> {
    await this.test.body(this.context);
    if (!this.test.promises) return;
    const failed = (await Promise.allSettled(this.test.promises)).find((result) => result.status === 'rejected');
    if (failed) throw failed.reason;
  }

  async #runHandlers(handlers: Callable[] = []): Promise<void> {
    for (const body of handlers.toReversed()) {
      await this.#noteErrors(() => runStep({ body, timeout: config.hookTimeout }, this.context));
    }
  }

  async #noteErrors(work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#result.state = error === skipSignal ? 'skip' : 'fail';
      this.#result.errors.push(error);
    }
  }

  #skip(condition: unknown): void {
    if (condition === false) return;
    this.#isSkipped = true;
    throw skipSignal;
  }

  #signalController(): AbortController {
    this.#controller ??= new AbortController();
    return this.#controller;
  }
}
