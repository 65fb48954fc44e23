// Runs tests as Jest 30 does: in the order of the file, with only promise jobs between two steps.
import { AsyncLocalStorage } from 'node:async_hooks';
import { declineRetry } from '../refusals.ts';
import { reportEnd, reportLoadError, reportStrayError, Verdict } from '../reporter.ts';
import { afterLoading, jobs, nextTurn, Slots } from '../scheduling.ts';
import { type Failure, runStep } from './step.ts';
import { type Block, inward, isTest, newBlock, type Step, type Test, testsIn } from './tree.ts';

const MOST_AT_ONCE = 5;
const JOBS_BEFORE_STEP = 9;
const JOBS_AFTER_STEP = 9;
const JOBS_BEFORE_TEST = 44;

/** Whose work is running: a test's, or that of a block's hooks, or that of the file's top level. */
type Owner = Test | Block | 'file';

export class Runner {
  readonly root = newBlock([]);
  defaultLimit = 5000;
  retries = 0;
  /** Jest's `expect`, once the file has used it. */
  expect: typeof import('expect').expect | undefined;
  readonly #owner = new AsyncLocalStorage<Owner>();
  readonly #running = new Set<Test>();
  /** A rejection is forgiven if it gets a handler before its owner's next step ends. */
  readonly #rejections = new Map<Promise<unknown>, { owner: Owner; error: unknown }>();
  #state: 'unused' | 'loading' | 'running' = 'unused';
  #isFocused = false;
  #limit = 0;

  constructor() {
    this.#owner.enterWith('file');
  }

  /** Says whether the declaration stands. */
  admit(declaration: string): boolean {
    if (this.#state === 'unused') this.#prepare();
    if (this.#state === 'loading') return true;
    this.#blame(
      [...this.#running].at(-1) ?? 'file',
      new Error(`${declaration} cannot be called once tests have begun`),
    );
    return false;
  }

  #prepare(): void {
    this.#state = 'loading';
    // Where the owner was lost on the way, the running test is the likeliest.
    const culprit = () => this.#owner.getStore() ?? [...this.#running].at(-1) ?? 'file';
    process.on('uncaughtException', (error) => {
      if (this.#state === 'loading') reportLoadError(error);
      const owner = culprit();
      this.#blame(owner !== 'file' && isTest(owner) ? owner : 'file', error);
    });
    process.on('unhandledRejection', (error, promise) => this.#rejections.set(promise, { owner: culprit(), error }));
    process.on('rejectionHandled', (promise) => this.#rejections.delete(promise));
    void afterLoading(() => this.#runAll());
  }

  /** An error that nothing caught does not end a test: it fails the test when that ends by itself. */
  #blame(owner: Owner, error: unknown): void {
    if (owner === 'file') return reportStrayError(error);
    for (const test of testsIn(owner)) {
      test.errors.push(error);
      if (test.hasEnded) test.verdict.fail(error);
    }
  }

  #settleRejections(isDue: (owner: Owner) => boolean): void {
    for (const [promise, { owner, error }] of this.#rejections) {
      if (isDue(owner) && this.#rejections.delete(promise)) this.#blame(owner, error);
    }
  }

  async #runAll(): Promise<void> {
    this.#state = 'running';
    this.#limit = this.defaultLimit;
    this.#isFocused = testsIn(this.root).some(({ mode }) => mode === 'only');
    await this.#runBlock(this.root);
    // An error that is still on its way would crash Jest.
    await nextTurn();
    this.#settleRejections(() => true);
    reportEnd({ endsProcess: true });
  }

  #isEnabled({ mode }: Test): boolean {
    return this.#isFocused ? mode === 'only' : mode !== 'skip';
  }

  async #runBlock(block: Block): Promise<void> {
    const runsHooks = block.mode !== 'skip' && testsIn(block).some((test) => this.#isEnabled(test));
    for (const hook of runsHooks ? block.hooks.beforeAll : []) {
      const failure = await this.#runStep(hook, block, {});
      if (failure) this.#blame(block, failure.error);
    }

    // A block's concurrent tests all run at the place of the first.
    const together = block.children.filter(isTest).filter(({ concurrent }) => concurrent);
    const slots = new Slots(MOST_AT_ONCE);
    for (const child of block.children) {
      if (!isTest(child)) await this.#runBlock(child);
      else if (!child.concurrent) await this.#runTest(child);
      else if (child === together[0]) await Promise.all(together.map((test) => slots.use(() => this.#runTest(test))));
    }

    for (const hook of runsHooks ? block.hooks.afterAll : []) {
      const failure = await this.#runStep(hook, 'file', {});
      if (failure) new Verdict([...block.titles, '(after all)']).fail(failure.error);
    }
    this.#settleRejections((owner) => owner !== 'file' && inward(isTest(owner) ? owner.parent : owner).includes(block));
  }

  async #runTest(test: Test): Promise<void> {
    const { errors, verdict } = test;
    if (!this.#isEnabled(test) || test.mode === 'todo') return verdict.skip();
    // One that a hook has failed stays in that hook's section, where a search will see it.
    if (errors.length === 0) verdict.begin();
    this.#running.add(test);
    this.expect?.setState({ currentTestName: test.titles.join(' ') });
    await jobs(JOBS_BEFORE_TEST);

    const self = Object.create(null);
    const blocks = test.concurrent ? [] : inward(test.parent);
    const note = (failure: Failure) => failure && errors.push(failure.error);
    for (const hook of blocks.flatMap(({ hooks }) => hooks.beforeEach)) {
      if (errors.length === 0) note(await this.#runStep(hook, test, self));
    }
    if (errors.length === 0) {
      const failure = await this.#runStep(test, test, self);
      if (!test.failing) note(failure);
      else if (!failure) errors.push(new Error('It passed, but is marked as failing'));
    }
    for (const hook of blocks.toReversed().flatMap(({ hooks }) => hooks.afterEach)) {
      note(await this.#runStep(hook, test, self));
    }

    errors.push(...this.#takeErrorsOfExpect());
    this.#running.delete(test);
    test.hasEnded = true;
    if (errors.length === 0) return verdict.pass();
    if (this.retries > 0) declineRetry();
    verdict.fail(errors[0]);
  }

  async #runStep(step: Step, owner: Owner, self: object): Promise<Failure> {
    await jobs(JOBS_BEFORE_STEP);
    const failure = await this.#owner.run(owner, runStep, step, self, step.timeout || this.#limit, step !== owner);
    await jobs(JOBS_AFTER_STEP);
    if (owner !== 'file') this.#settleRejections((other) => other === owner);
    return failure;
  }

  #takeErrorsOfExpect(): unknown[] {
    if (!this.expect) return [];
    const { suppressedErrors } = this.expect.getState();
    this.expect.setState({ suppressedErrors: [] });
    return [...suppressedErrors, ...this.expect.extractExpectedAssertionsErrors().map(({ error }) => error)];
  }
}
