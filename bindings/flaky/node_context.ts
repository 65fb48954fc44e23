// The `t` that node:test hands to a test.
import { rules, write } from 'native:host';
import { defineLazy } from '../common/properties.ts';
import { refuseInTests } from './refusals.ts';
import { retry } from './retry.ts';
import type { Runner } from './runner.ts';
import { runStep, untilDone } from './step.ts';
import { type Attempt, fullName, newSuite, type Options, type Step, type Suite, skipped, type Test } from './tree.ts';

export type Body = (context: TestContext, done?: (error?: unknown) => void) => unknown;

/** Sorts out `([name], [options], [body])`. */
export function parseDeclaration(args: unknown[]): { name: string; options: Options; body?: Body; plan?: number } {
  const body = args.find((argument) => typeof argument === 'function') as Body | undefined;
  const { skip, todo, timeout, concurrency, plan } = Object(args.find((argument) => typeof argument === 'object'));
  const name = (args.find((argument) => typeof argument === 'string') as string) ?? (body?.name || '<anonymous>');
  const mode = (skip && 'skip') || (todo && 'todo') || 'run';
  const concurrentSubtests = concurrency === undefined ? undefined : concurrency === true || concurrency > 1;
  return { name, options: { mode, timeout, concurrentSubtests }, body, plan };
}

const contexts = new WeakMap<Test, TestContext>();

function call(body: Body, context: TestContext): unknown {
  return body.length > 1 ? untilDone((done) => body(context, done)) : body(context);
}

/** A test and its `beforeEach` and `afterEach` hooks share one context. */
function contextOf(runner: Runner, attempt: Attempt): TestContext {
  const context = (attempt.test && contexts.get(attempt.test)) ?? new TestContext(runner, attempt);
  if (attempt.test) contexts.set(attempt.test, context);
  return context;
}

export function hookStep(runner: Runner, body: Body, options?: { timeout?: number }): Step {
  return { run: (attempt) => call(body, contextOf(runner, attempt)), timeout: options?.timeout };
}

export function testStep(runner: Runner, body: Body | undefined, plan?: number): Step {
  function run(attempt: Attempt): unknown {
    const context = contextOf(runner, attempt);
    if (plan !== undefined) context.plan(plan);
    return TestContext.run(context, body);
  }
  return { run };
}

export class TestContext {
  readonly name: string;
  readonly fullName: string;
  readonly waitFor = retry;
  readonly #runner: Runner;
  readonly #attempt: Attempt;
  readonly #subtests: Suite;
  readonly #unfinished = new Set<Promise<void>>();
  #setUp: Promise<unknown> | undefined;
  #failedSubtests = 0;
  #planned: number | undefined;
  #counted = 0;
  #excused = false;

  constructor(runner: Runner, attempt: Attempt) {
    const { test } = attempt;
    this.#runner = runner;
    this.#attempt = attempt;
    this.name = test?.name ?? '<root>';
    this.fullName = test ? fullName(test) : this.name;
    this.#subtests = newSuite(this.name, test?.parent, {
      timeout: test?.timeout,
      concurrent: test?.concurrentSubtests,
    });
    defineLazy(this, {
      mock: () => this.#openMocks(),
      assert: () => this.#countingAssert(),
      signal: () => this.#openSignal(),
    });
  }

  static async run(context: TestContext, body: Body | undefined): Promise<void> {
    try {
      if (body) await call(body, context);
      while (context.#unfinished.size > 0) {
        if (!rules.waitsForSubtests) throw new Error('A subtest did not finish before its parent');
        await Promise.all(context.#unfinished);
      }
      context.#checkTotals();
    } catch (error) {
      if (!context.#excused) throw error;
    }
    if (context.#excused) throw skipped;
  }

  /** A subtest starts at once, unless an earlier one is still running. */
  test(...args: unknown[]): Promise<void> {
    const { name, options, body, plan } = parseDeclaration(args);
    const test = { ...options, name, parent: this.#subtests, body: testStep(this.#runner, body, plan) };
    const start = async () => {
      if (!(await this.#runner.runTest(test))) this.#failedSubtests++;
      this.#unfinished.delete(finished);
    };
    const ahead = [this.#setUp, ...(this.#subtests.concurrent ? [] : this.#unfinished)].filter(Boolean);
    const finished: Promise<void> = ahead.length > 0 ? Promise.all(ahead).then(start) : start();
    this.#unfinished.add(finished);
    this.#counted++;
    return finished;
  }

  before(body: Body): void {
    this.#setUp = runStep({ run: () => call(body, this) }, undefined, 0, []).then((failure) => {
      if (failure) throw failure.error;
    });
  }
  after(body: Body, options?: { timeout?: number }): void {
    this.#attempt.afterwards({ run: () => call(body, this), timeout: options?.timeout });
  }
  beforeEach(body: Body, options?: { timeout?: number }): void {
    this.#subtests.hooks.beforeEach.push(hookStep(this.#runner, body, options));
  }
  afterEach(body: Body, options?: { timeout?: number }): void {
    this.#subtests.hooks.afterEach.push(hookStep(this.#runner, body, options));
  }

  plan(count: number): void {
    this.#planned = count;
  }
  skip(): void {
    this.#excused = true;
  }
  todo(): void {
    this.#excused = true;
  }
  diagnostic(message: unknown): void {
    write(1, `ℹ ${message}\n`);
  }
  /** It takes effect only under Node's `--test-only`. */
  runOnly(): void {}

  #checkTotals(): void {
    if (this.#failedSubtests > 0) throw new Error(`${this.#failedSubtests} of its subtests failed`);
    if (this.#planned !== undefined && this.#planned !== this.#counted) {
      throw new Error(`The plan was for ${this.#planned} assertions, but ${this.#counted} were made`);
    }
  }

  #openMocks(): object {
    const mocks = new (require('./node_mock.ts') as typeof import('./node_mock.ts')).MockTracker();
    this.#attempt.afterwards({ run: () => mocks.reset() });
    return mocks;
  }

  #openSignal(): AbortSignal {
    const controller = new AbortController();
    this.#attempt.afterwards({ run: () => controller.abort() });
    return controller.signal;
  }

  #countingAssert(): object {
    const counting = Object.entries(require('node:assert') as Record<string, (...args: unknown[]) => unknown>).map(
      ([name, check]) => [
        name,
        (...args: unknown[]) => {
          this.#counted++;
          return check(...args);
        },
      ],
    );
    const assert = Object.fromEntries(counting);
    refuseInTests(assert, 't.assert', 'snapshots', 'snapshot fileSnapshot');
    return assert;
  }
}
