// What node:test hands to the function of a suite or a test, and to its hooks.
import { write } from 'native:host';
import { refuseInTests } from '../refusals.ts';
import { type RetryOptions, retry } from '../retry.ts';
import type { MockTracker } from './mock.ts';
import { Plan } from './plan.ts';
import type { Body } from './step.ts';
import type { Task, Test } from './tasks.ts';

type HookOptions = { timeout?: number };
type Assertion = (...args: unknown[]) => unknown;

/** Those that the file has added with `assert.register`. */
export const registeredAssertions: Record<string, Assertion> = {};

export class SuiteContext {
  readonly #task: Task;

  constructor(task: Task) {
    this.#task = task;
  }

  get name(): string {
    return this.#task.name;
  }
  get fullName(): string {
    return this.#task.titles.join(' > ') || this.name;
  }
  get filePath(): string {
    return process.argv[1];
  }
  get signal(): AbortSignal {
    return this.#task.signal;
  }
  get attempt(): number {
    return 0;
  }
  diagnostic(message: unknown): void {
    write(1, `ℹ ${message}\n`);
  }
  log(message: unknown): void {
    this.diagnostic(message);
  }
}

export class TestContext extends SuiteContext {
  readonly #test: Test;
  #mocks: MockTracker | undefined;
  #assert: object | undefined;

  constructor(test: Test) {
    super(test);
    this.#test = test;
  }

  static restoreMocks(context: TestContext): void {
    context.#mocks?.reset();
  }

  get passed(): boolean {
    return this.#test.isJudged && !this.#test.failure;
  }
  get error(): Error | null {
    const { failure } = this.#test;
    return failure ? new Error(Object(failure.error).message, { cause: failure.error }) : null;
  }

  get mock(): MockTracker {
    this.#mocks ??= new (require('./mock.ts') as typeof import('./mock.ts')).MockTracker();
    return this.#mocks;
  }

  /** It counts towards the plan that the test had when it was first read. */
  get assert(): object {
    if (this.#assert) return this.#assert;
    const { plan } = this.#test;
    const checks = [require('node:assert'), registeredAssertions].flatMap(Object.entries<Assertion>);
    const counting = checks.map(([name, check]) => [
      name,
      (...args: unknown[]) => {
        plan?.count();
        return check.apply(this, args);
      },
    ]);
    this.#assert = Object.fromEntries(counting) as object;
    refuseInTests(this.#assert, 't.assert', 'snapshots', 'snapshot fileSnapshot');
    return this.#assert;
  }

  test(...args: unknown[]): Promise<void> {
    this.#test.plan?.count();
    return (require('./root.ts') as typeof import('./root.ts')).addTest(this.#test, args);
  }

  before(body: Body, options?: HookOptions): void {
    this.#test.addHook('before', body, options);
  }
  after(body: Body, options?: HookOptions): void {
    this.#test.addHook('after', body, options);
  }
  beforeEach(body: Body, options?: HookOptions): void {
    this.#test.addHook('beforeEach', body, options);
  }
  afterEach(body: Body, options?: HookOptions): void {
    this.#test.addHook('afterEach', body, options);
  }

  plan(count: number, options?: { wait?: boolean | number }): void {
    if (this.#test.plan) throw new Error('A test can have only one plan');
    this.#test.plan = new Plan(count, options?.wait);
  }
  skip(): void {
    this.#test.isSkipped = true;
  }
  todo(): void {
    this.#test.isTodo = true;
  }
  runOnly(onlyMarked: boolean): void {
    this.#test.runsOnlyMarked = Boolean(onlyMarked);
  }
  waitFor(condition: () => unknown, options?: RetryOptions): Promise<unknown> {
    return retry(condition, options);
  }
}
