// Runs tests as Mocha 12 does. A suite's own tests go before the suites in it. Every list of hooks, even an empty one,
// begins in an immediate, and nothing else separates two steps: hence generators, since an await would take a job.
import { setImmediate } from 'native:timers';
import { declineRetry } from '../refusals.ts';
import { reportEnd, reportLoadError, reportStrayError, Verdict } from '../reporter.ts';
import { afterLoading } from '../scheduling.ts';
import { type HookKind, type Runnable, Suite, skipSignal, Test } from './tree.ts';

type Wait = (resume: (value?: unknown) => void) => void;
type Steps<Result = void> = Generator<Wait, Result, unknown>;

function drive(steps: Steps, value?: unknown): void {
  const next = steps.next(value);
  if (!next.done) next.value((result) => drive(steps, result));
}

const turn: Wait = (resume) => setImmediate(resume);
const inward = (suite: Suite | undefined): Suite[] => (suite ? [...inward(suite.parent), suite] : []);
const hasAfterHooks = ({ hooks }: Suite): boolean => hooks['after each'].length + hooks['after all'].length > 0;

/** Where a suite has tests marked `only`, they shut out all else in it, marked or not. */
function chosenIn(suite: Suite): Test[] {
  const marked = suite.tests.filter((test) => test.isOnly);
  if (marked.length > 0) return marked;
  const below = suite.suites.flatMap(chosenIn);
  return below.length === 0 && suite.isOnly ? suite.allTests() : below;
}

export class Runner {
  readonly root = new Suite('', undefined);
  #state: 'unused' | 'loading' | 'running' | 'ended' = 'unused';
  #chosen = new Set<Test>();
  #current: Runnable | undefined;
  #hasFailures = false;
  #last: Test | undefined;
  /** Once no test or hook is left, more turns would only give a search more to try. */
  #hasWorkLeft = true;
  /** The suites in which nothing more may start, each with the error that is to blame. */
  readonly #halted = new Map<Suite, unknown>();

  /** Call it for every declaration. */
  prepare(): void {
    if (this.#state !== 'unused') return;
    this.#state = 'loading';
    process.on('uncaughtException', (error) => this.#takeUncaught(error));
    // Mocha hands these on to the file's own listeners, and does nothing else about them.
    process.on('unhandledRejection', () => {});
    void afterLoading(() => drive(this.#runAll()));
  }

  get acceptsDeclarations(): boolean {
    return this.#state === 'unused' || this.#state === 'loading';
  }

  *#runAll(): Steps {
    yield turn;
    this.#state = 'running';
    const marked = chosenIn(this.root);
    this.#chosen = new Set(marked.length > 0 ? marked : this.root.allTests());
    this.#last = [...this.#chosen].at(-1);
    yield* this.#runSuite(this.root);
    this.#state = 'ended';
    reportEnd({ endsProcess: process.argv.includes('--exit') });
  }

  *#runSuite(suite: Suite): Steps {
    const runs = suite.allTests().some((test) => this.#chosen.has(test)) && !this.#isHalted(suite);
    if (runs) yield* this.#runHooks(suite, 'before all', suite.tests[0]);
    for (const test of suite.tests) yield* this.#runTest(test);
    for (const inner of suite.suites) yield* this.#runSuite(inner);
    if (runs) yield* this.#runHooks(suite, 'after all', suite.tests.at(-1));
  }

  #isHalted(suite: Suite): boolean {
    return inward(suite).some((each) => this.#halted.has(each)) || (this.#hasFailures && suite.bail() === true);
  }

  *#runTest(test: Test): Steps {
    const { verdict, parent } = test;
    if (!this.#chosen.has(test) || test.isPending()) return verdict.skip();
    if (this.#isHalted(parent)) return verdict.abandon([...this.#halted.values()].at(-1));

    verdict.begin();
    const entered: Suite[] = [];
    let isSetUp = true;
    for (const suite of inward(parent)) {
      entered.unshift(suite);
      isSetUp = yield* this.#runHooks(suite, 'before each', test);
      if (!isSetUp) break;
    }
    if (isSetUp) this.#conclude(test, yield this.#attempt(test));
    else if (test.pending) test.state = 'pending';
    this.#hasWorkLeft = test !== this.#last || inward(parent).some(hasAfterHooks);
    for (const suite of entered) yield* this.#runHooks(suite, 'after each', test);

    if (test.state === 'failed') verdict.fail(test.err);
    else if (test.state === 'passed') verdict.pass();
    else if (test.state === 'pending') verdict.skip();
    else verdict.abandon([...this.#halted.values()].at(-1));
  }

  #conclude(test: Test, error: unknown): void {
    if (test.pending) test.state = 'pending';
    else if (error === undefined) test.state = 'passed';
    else this.#fail(test, error);
    if (test.state === 'failed' && (test.retries() as number) > 0) declineRetry();
  }

  /** Says whether all went well. A hook that fails ends its suite. */
  *#runHooks(suite: Suite, kind: HookKind, test: Test | undefined): Steps<boolean> {
    if (this.#hasWorkLeft) yield turn;
    for (const hook of suite.hooks[kind]) {
      if (hook.isPending()) continue;
      hook.ctx.currentTest = test;
      let error = yield this.#attempt(hook);
      const skips = hook.pending;
      hook.pending = false;
      if (skips) error = kind === 'after all' ? new Error('this.skip() cannot be used in an after hook') : undefined;
      if (error !== undefined) {
        this.#fail(hook, error);
        this.#halted.set(suite, error);
        return false;
      }
      delete hook.ctx.currentTest;
      if (skips && kind === 'before all') for (const member of [...suite.tests, ...suite.suites]) member.pending = true;
      if (skips && kind === 'before each') (test as Test).pending = true;
      if (skips && kind !== 'after each') return false;
    }
    return true;
  }

  #attempt(runnable: Runnable): Wait {
    return (resume) => {
      this.#current = runnable;
      runnable.run(resume, (error) => this.#failLate(runnable, error));
    };
  }

  /** A test's verdict waits for its hooks, so that what they use counts as its own. */
  #fail(runnable: Runnable, error: unknown): void {
    this.#hasFailures = true;
    runnable.state = 'failed';
    runnable.err ??= error;
    if (!(runnable instanceof Test)) new Verdict(runnable.titlePath()).fail(error);
  }

  #failLate(runnable: Runnable, error: unknown): void {
    this.#fail(runnable, error);
    if (runnable instanceof Test) runnable.verdict.fail(runnable.err);
  }

  /** The step that began last takes the blame, whoever threw. */
  #takeUncaught(error: unknown): void {
    const current = this.#current;
    if (error === skipSignal) return;
    if (this.#state === 'loading') reportLoadError(error);
    if (this.#state === 'ended' || !current) {
      reportStrayError(error);
      if (this.#state === 'ended') process.exit();
    } else if (current.isPassed() || current.isPending()) {
      if (current.isPassed()) this.#halted.set(this.root, error);
      this.#failLate(current, error);
    } else if (!current.isFailed()) {
      current.interrupt(error || new Error(`It threw ${error}`));
    }
  }
}
