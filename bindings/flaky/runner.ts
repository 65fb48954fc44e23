// Runs the declared tests one after another.
import { beginSection, beginTest, declareTest } from 'native:flaky';
import { setImmediate } from 'native:timers';
import { reportFailure, reportPass, reportSkip, reportTotals } from './reporter.ts';
import { type Failure, failRunningStep, runStep } from './step.ts';
import type { HookKind, Options, Step, Suite, Test } from './tree.ts';
import { fullName, inherited, isSelected, isSuite, lineage, newSuite, skipped, testsIn } from './tree.ts';

/** How the runners differ in what a test can notice. */
export interface Manner {
  defaultTimeout: number;
  /** Else the first test starts in a promise job. */
  startsInCheckPhase: boolean;
  /** Each test and hook starts in an immediate of its own. Else only promise jobs lie between them. */
  yieldsBetweenSteps: boolean;
  afterHooksLastFirst: boolean;
  /** The process ends with the last test, whatever is still open. */
  endsProcess: boolean;
}

const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

export class Runner {
  readonly root = newSuite('', undefined);
  /** The suite whose `describe` function is running. */
  declaring = this.root;
  readonly #manner: Manner;
  #state: 'unused' | 'running' | 'waiting' = 'unused';
  #rootChildrenRun = 0;
  readonly #waiters = new Map<Test, () => void>();

  constructor(manner: Manner) {
    this.#manner = manner;
  }

  addTest(name: string, options: Options, body: Step | undefined): Test {
    const test = { ...options, name, parent: this.declaring, body };
    this.declaring.children.push(test);
    declareTest(fullName(test));
    this.#start();
    return test;
  }

  addSuite(name: string, options: Options, declare: (suite: Suite) => unknown): Suite {
    const outer = this.declaring;
    const suite = newSuite(name, outer, options);
    outer.children.push(suite);
    this.#start();
    this.declaring = suite;
    try {
      suite.declared = declare(suite);
    } finally {
      this.declaring = outer;
    }
    return suite;
  }

  addHook(kind: HookKind, hook: Step): void {
    this.declaring.hooks[kind].push(hook);
  }

  whenReported(test: Test): Promise<void> {
    return new Promise((resolve) => this.#waiters.set(test, resolve));
  }

  /** Runs a test with the hooks of its suites, reports it, and says whether it did not fail. */
  async runTest(test: Test): Promise<boolean> {
    if (!isSelected(test)) {
      reportSkip(fullName(test));
      return true;
    }
    beginTest(fullName(test));
    const suites = lineage(test.parent);
    const cleanUps: Step[] = [];
    const run = (step: Step) => runStep(step, test, this.#timeoutOf(test), cleanUps);
    let failure: Failure;
    for (const step of suites.flatMap(({ hooks }) => hooks.beforeEach)) {
      failure ??= await run(step);
      if (this.#manner.yieldsBetweenSteps) await nextTurn();
    }
    if (!failure) {
      failure = await run(test.body as Step);
      if (test.fails && failure?.error !== skipped)
        failure = failure ? undefined : { error: new Error('Expected to fail') };
    }
    for (const step of [...suites.toReversed().flatMap((suite) => this.#afterHooks(suite, 'afterEach')), ...cleanUps]) {
      if (this.#manner.yieldsBetweenSteps) await nextTurn();
      const late = await run(step);
      failure ??= late;
    }
    if (!failure) reportPass(fullName(test));
    else if (failure.error === skipped) reportSkip(fullName(test));
    else reportFailure(fullName(test), failure.error);
    return !failure || failure.error === skipped;
  }

  #timeoutOf(node: Suite | Test): number {
    return inherited(node, 'timeout') ?? this.#manner.defaultTimeout;
  }

  #afterHooks(suite: Suite, kind: HookKind): Step[] {
    return this.#manner.afterHooksLastFirst ? suite.hooks[kind].toReversed() : suite.hooks[kind];
  }

  #start(): void {
    if (this.#state === 'unused') this.#watchProcess();
    if (this.#state !== 'running') void this.#runRoot();
    this.#state = 'running';
  }

  #watchProcess(): void {
    const fail = (error: unknown) => failRunningStep(error) || reportFailure('(outside any test)', error);
    process.on('uncaughtException', fail);
    process.on('unhandledRejection', fail);
    process.on('beforeExit', () => failRunningStep(new Error('Still pending when the event loop ran out of work')));
    process.on('exit', () => {
      if (this.#state === 'running')
        reportFailure('(outside any test)', new Error('The process exited before the tests ended'));
      if (reportTotals()) process.exitCode = 1;
    });
  }

  // Tests declared later, as after a top-level await, start it again.
  async #runRoot(): Promise<void> {
    await (this.#manner.startsInCheckPhase ? nextTurn() : Promise.resolve().then());
    await this.#runSuite(this.root);
    beginSection();
    this.root.hooks.beforeAll = [];
    this.root.hooks.afterAll = [];
    this.#state = 'waiting';
    if (this.#rootChildrenRun < this.root.children.length) this.#start();
    else if (this.#manner.endsProcess) setImmediate(() => process.exit());
  }

  async #runSuite(suite: Suite): Promise<void> {
    if (suite.declared instanceof Promise) {
      this.declaring = suite;
      await suite.declared.catch((error) => reportFailure(fullName(suite), error));
      this.declaring = this.root;
    }
    const hasWork = testsIn(suite).some(isSelected);
    const cleanUps: Step[] = [];
    let failure: Failure;
    for (const hook of hasWork ? suite.hooks.beforeAll : []) {
      failure ??= await runStep(hook, undefined, this.#timeoutOf(suite), cleanUps);
    }
    if (failure) this.#giveUp(suite, failure.error);
    else await this.#runChildren(suite);
    if (suite === this.root) this.#rootChildrenRun = suite.children.length;
    for (const hook of hasWork ? [...this.#afterHooks(suite, 'afterAll'), ...cleanUps] : []) {
      const late = await runStep(hook, undefined, this.#timeoutOf(suite), []);
      if (late) reportFailure(`${fullName(suite)} (after all)`.trim(), late.error);
    }
  }

  #giveUp(suite: Suite, error: unknown): void {
    for (const test of testsIn(suite)) {
      if (error === skipped || !isSelected(test)) reportSkip(fullName(test));
      else reportFailure(fullName(test), error);
    }
  }

  async #runChildren(suite: Suite): Promise<void> {
    const { children } = suite;
    const isConcurrent = (child: Suite | Test | undefined) =>
      child && !isSuite(child) && inherited(child, 'concurrent');
    for (let next = suite === this.root ? this.#rootChildrenRun : 0; next < children.length; ) {
      const child = children[next++];
      if (isSuite(child)) {
        await this.#runSuite(child);
        continue;
      }
      const together = [child];
      while (isConcurrent(child) && isConcurrent(children[next])) together.push(children[next++] as Test);
      if (this.#manner.yieldsBetweenSteps) await nextTurn();
      beginSection();
      await Promise.all(together.map((test) => this.runTest(test)));
      for (const test of together) this.#waiters.get(test)?.();
    }
  }
}
