// The tests and suites of node:test. Each has a queue of children, of which `concurrency` run at a time.
import { rules } from 'native:host';
import { Verdict } from '../reporter.ts';
import { jobs } from '../scheduling.ts';
import { SuiteContext, TestContext } from './context.ts';
import type { Plan } from './plan.ts';
import { type Body, call, Deadline, Hook, owner } from './step.ts';

export type HookKind = 'before' | 'after' | 'beforeEach' | 'afterEach';

export interface Options {
  name?: string;
  fn?: Body;
  skip?: unknown;
  todo?: unknown;
  only?: boolean;
  expectFailure?: unknown;
  timeout?: number;
  concurrency?: number | boolean;
  signal?: AbortSignal;
  plan?: number;
}

/** Sorts out `([name], [options], [body])`. */
export function parseDeclaration(args: unknown[]): Options {
  const ofType = (type: string) => args.find((argument) => typeof argument === type);
  return { name: ofType('string') as string, fn: ofType('function') as Body, ...Object(ofType('object')) };
}

const isSet = (option: unknown): boolean => option !== undefined && option !== false;

export abstract class Task {
  readonly name: string;
  readonly titles: string[];
  readonly parent: Task | undefined;
  readonly children: Task[] = [];
  readonly hooks: Record<HookKind, Hook[]> = { before: [], after: [], beforeEach: [], afterEach: [] };
  abstract readonly context: object;
  failure: { error: unknown } | undefined;
  isSkipped: boolean;
  isTodo: boolean;
  hasBegun = false;
  hasEnded = false;
  /** Only the children marked `only` are to run. */
  runsOnlyMarked = false;
  protected readonly options: Options;
  protected readonly limit: number;
  protected readonly expectsFailure: unknown;
  protected deadline: Deadline | undefined;
  protected isAborted = false;
  readonly #concurrency: number;
  readonly #waiting: (() => void)[] = [];
  #runningChildren = 0;
  #holdsPlace = false;
  #leadsToMarked = false;
  #controller: AbortController | undefined;

  constructor(parent: Task | undefined, options: Options, inheritsLimit: boolean) {
    const { concurrency, expectFailure, only, signal } = options;
    this.parent = parent;
    this.options = options;
    this.name = options.name || options.fn?.name || '<anonymous>';
    this.titles = parent ? [...parent.titles, this.name] : [];
    this.isSkipped = isSet(options.skip);
    this.isTodo = isSet(options.todo) || Boolean(parent?.isTodo);
    this.limit = options.timeout ?? (inheritsLimit && parent ? parent.limit : Infinity);
    this.expectsFailure = isSet(expectFailure) ? expectFailure : parent?.expectsFailure;
    this.#concurrency =
      concurrency === true ? Infinity : Number(concurrency ?? (parent ? parent.#concurrency : 1)) || 1;
    parent?.children.push(this);
    signal?.addEventListener('abort', () => this.abort(signal.reason));
    if (!only || !parent || !rules.honoursOnlyInTests) return;
    parent.runsOnlyMarked = true;
    if (parent.hasBegun && parent.parent) return;
    for (const task of parent.outward()) task.#leadsToMarked = true;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.isAborted) this.#controller.abort();
    return this.#controller.signal;
  }

  /** This task and those around it. */
  outward(): Task[] {
    return [this, ...(this.parent?.outward() ?? [])];
  }

  /** A `before` hook that comes too late to be waited for runs at once. */
  addHook(kind: HookKind, body: Body, options?: { timeout?: number }): void {
    const hook = new Hook(body, options);
    this.hooks[kind].push(hook);
    if (kind !== 'before' || !this.hasBegun || !rules.runsLateBeforeHookAtOnce) return;
    hook.runOnce(this.context).catch((error) => this.fail(error));
  }

  fail(error: unknown): void {
    this.failure ??= { error };
  }

  /** Fails it, and stops waiting for its function. */
  abort(error: unknown): void {
    if (this.hasEnded) return;
    this.fail(error);
    this.signalEnd();
    this.deadline?.cutShort();
  }

  /** Runs it at once if its parent has room, and else in its turn. */
  start(): Promise<void> {
    const parent = this.parent as Task;
    const begin = () => {
      if (this.hasEnded) return Promise.resolve();
      if (this.options.signal?.aborted) this.abort(this.options.signal.reason);
      if (this.#isLeftOut()) this.leaveOut();
      parent.#runningChildren++;
      this.#holdsPlace = true;
      return this.run();
    };
    if (parent.#hasRoom()) return begin();
    return new Promise((resolve) => parent.#waiting.push(() => void begin().then(resolve)));
  }

  /** Whether it makes its parent fail. */
  get hasFailed(): boolean {
    return !this.isTodo && this.failure !== undefined;
  }

  /** Reports it, with the children that it leaves unfinished, and lets the next one start. */
  end(): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.cancelChildren(new Error('It did not finish before its parent'));
    this.report();
    const parent = this.parent as Task;
    if (this.#holdsPlace) parent.#runningChildren--;
    parent.childEnded();
    while (parent.#waiting.length > 0 && parent.#hasRoom()) parent.#waiting.shift()?.();
  }

  cancelChildren(error: unknown): void {
    this.#waiting.length = 0;
    for (const child of this.children) {
      child.abort(error);
      child.end();
    }
  }

  protected abstract run(): Promise<void>;
  protected abstract report(): void;
  protected childEnded(): void {}

  protected leaveOut(): void {
    this.isSkipped = true;
  }

  protected signalEnd(): void {
    this.isAborted = true;
    this.#controller?.abort();
  }

  protected async runOnce(kind: 'before' | 'after'): Promise<void> {
    for (const hook of this.hooks[kind]) await hook.runOnce(this.context);
  }

  protected async awaitSetUpOfParent(): Promise<void> {
    await this.parent?.runOnce('before');
  }

  #hasRoom(): boolean {
    return this.#runningChildren < this.#concurrency;
  }

  #isLeftOut(): boolean {
    const { only } = this.options;
    const parent = this.parent as Task;
    if (only || this.#leadsToMarked || this.failure || !rules.honoursOnlyInTests) return false;
    return parent.runsOnlyMarked || parent.#leadsToMarked || only === false;
  }
}

export class Test extends Task {
  readonly context = new TestContext(this);
  plan: Plan | undefined;
  /** Its function has ended, and only its hooks are left. */
  isJudged = false;
  readonly #verdict = new Verdict(this.titles);
  /** It settles the first time that no subtest is left. Node does not wait for any that begin after that. */
  readonly #childrenEnded = Promise.withResolvers<void>();

  constructor(parent: Task, options: Options) {
    super(parent, options, true);
  }

  protected async run(): Promise<void> {
    if (this.isAborted) return this.end();
    const { context, isSkipped, options } = this;
    const around = isSkipped ? [] : this.outward().slice(1);
    const hooksBefore = around.toReversed().flatMap(({ hooks }) => hooks.beforeEach);
    this.hasBegun = true;
    if (!isSkipped) this.#verdict.begin();

    try {
      if (options.plan) context.plan(options.plan);
      if (this.parent?.hooks.before.length) await this.awaitSetUpOfParent();
      for (const hook of hooksBefore) await hook.run(context);
      const deadline = new Deadline(this.limit);
      this.deadline = deadline;
      await deadline.race(isSkipped || !options.fn ? undefined : call(options.fn, context, this));
      if (this.children.length > 0 && rules.waitsForSubtests) await deadline.race(this.#childrenEnded.promise);
      const planMet = this.plan?.check();
      if (planMet) await deadline.race(planMet);
    } catch (error) {
      this.abort(error);
    }
    this.isJudged = true;

    const fail = (error: unknown) => this.fail(error);
    await this.#runEach(around.flatMap(({ hooks }) => hooks.afterEach)).catch(fail);
    if (this.hooks.after.length > 0) await this.runOnce('after').catch(fail);
    this.deadline?.cancel();
    this.signalEnd();
    this.end();
  }

  async #runEach(hooks: Hook[]): Promise<void> {
    for (const hook of hooks) await hook.run(this.context);
  }

  protected override childEnded(): void {
    if (this.children.every((child) => child.hasEnded)) this.#childrenEnded.resolve();
  }

  protected report(): void {
    const failed = this.children.filter((child) => child.hasFailed).length;
    if (isSet(this.expectsFailure) && !this.isSkipped) this.#turnAround();
    if (failed > 0) this.fail(new Error(`${failed} of its subtests failed`));
    TestContext.restoreMocks(this.context);
    if (this.isSkipped || this.isTodo) this.#verdict.skip();
    else if (this.failure) this.#verdict.fail(this.failure.error);
    else this.#verdict.pass();
  }

  /** `expectFailure` is a label, or what `assert.throws` takes, or an object with both. */
  #turnAround(): void {
    const { failure, expectsFailure: given } = this;
    const isDescribed = typeof given === 'object' && ('match' in Object(given) || 'label' in Object(given));
    const wanted = isDescribed ? Object(given).match : Object(given) === given ? given : undefined;
    this.failure = undefined;
    try {
      require('node:assert').throws(() => {
        if (failure) throw failure.error;
      }, wanted);
    } catch (error) {
      this.fail(error);
    }
  }
}

export class Suite extends Task {
  readonly context = new SuiteContext(this);
  /** Settles when its function has declared everything. */
  readonly declared: Promise<void>;
  isDeclared = false;

  constructor(parent: Task, options: Options) {
    super(parent, options, false);
    this.declared = this.#declare();
  }

  async #declare(): Promise<void> {
    try {
      if (!this.isSkipped) await owner.run(this, () => this.options.fn?.call(this.context, this.context));
    } catch (error) {
      this.fail(error);
    }
    this.isDeclared = true;
  }

  protected async run(): Promise<void> {
    await this.declared;
    if (this.isAborted || this.isSkipped) return this.end();
    this.hasBegun = true;
    const fail = (error: unknown) => this.fail(error);
    try {
      if (this.parent?.hooks.before.length) await this.awaitSetUpOfParent();
      await this.runOnce('before');
      this.deadline = new Deadline(this.limit);
      await this.deadline.race(jobs(3, Promise.all(this.failure ? [] : this.children.map((child) => child.start()))));
    } catch (error) {
      fail(error);
    }
    await this.runOnce('after').catch(fail);
    this.deadline?.cancel();
    this.end();
  }

  override cancelChildren(error: unknown): void {
    if (this.isSkipped) for (const child of this.children) child.isSkipped = true;
    super.cancelChildren(this.failure?.error ?? error);
  }

  override get hasFailed(): boolean {
    return !this.isSkipped && (super.hasFailed || this.children.some((child) => child.hasFailed));
  }

  /** A suite is listed only for a failure that none of its tests shows. */
  protected report(): void {
    const { failure } = this;
    if (!failure || this.isTodo || this.isSkipped) return;
    if (!this.children.some((child) => child.failure?.error === failure.error))
      new Verdict(this.titles).fail(failure.error);
  }
}
