// The top level of a node:test file: when its tests start and end, and whom an uncaught error fails.
import { rules } from 'native:host';
import { refuse } from '../refusals.ts';
import { reportEnd, reportLoadError, reportStrayError, Verdict } from '../reporter.ts';
import { afterLoading, jobs } from '../scheduling.ts';
import { startTimeLimit } from '../time_limit.ts';
import { TestContext } from './context.ts';
import { owner } from './step.ts';
import { type Options, parseDeclaration, Suite, Task, Test } from './tasks.ts';

const JOBS_TO_START = 4;
/** Node would wait for ever, but only an unreferenced timer could still end the test. */
const LAST_CHANCE = 10_000;

function innermostRunning(task: Task): Task {
  const child = task.children.findLast(({ hasBegun, hasEnded }) => hasBegun && !hasEnded);
  return child ? innermostRunning(child) : task;
}

class Root extends Task {
  readonly context = new TestContext(this as never);
  override hasBegun = true;
  /** Until it settles, no test starts. */
  #starting: Promise<unknown> | undefined = this.#prepare();
  #isLoading = true;
  #cancelLastChance: (() => void) | undefined;

  constructor() {
    super(undefined, { name: '<root>' }, false);
    process.on('uncaughtException', (error) => this.#takeUncaught(error));
    process.on('unhandledRejection', (error) => this.#takeUncaught(error));
    process.on('beforeExit', () => this.#takeIdleLoop());
  }

  async #prepare(): Promise<void> {
    await jobs(JOBS_TO_START);
    this.#isLoading = false;
    await Promise.all(this.children.map((child) => child instanceof Suite && child.declared));
    this.#starting = undefined;
  }

  async startWhenReady(task: Task): Promise<void> {
    if (this.#starting) await this.#starting;
    await task.start();
  }

  #isDone(): boolean {
    return this.children.every((child) => child.hasEnded);
  }

  protected override childEnded(): void {
    this.#cancelLastChance?.();
    if (this.#isDone()) void this.run();
  }

  /** The `after` hooks run the first time that no test is left, even if more are declared later. */
  protected async run(): Promise<void> {
    await jobs(9);
    const hooks = this.hooks.after;
    await this.runOnce('after').catch((error) => hooks.splice(0).length && new Verdict(['(after all)']).fail(error));
    void afterLoading(() => this.#isDone() && this.report());
  }

  protected report(): void {
    reportEnd();
  }

  #takeUncaught(error: unknown): void {
    if (this.#isLoading) reportLoadError(error);
    // Where the owner was lost on the way, the running test is the likeliest.
    const culprit = owner.getStore() ?? innermostRunning(this);
    if (typeof culprit === 'string' || culprit === this || culprit.hasEnded) reportStrayError(error);
    else culprit.abort(error);
  }

  #takeIdleLoop(): void {
    if (this.children.length === 0) void this.runOnce('after');
    if (this.#isDone()) return;
    const error = new Error('Still pending when the event loop ran out of work');
    if (!rules.waitsForSubtests) return this.cancelChildren(error);
    this.#cancelLastChance = startTimeLimit(LAST_CHANCE, () => {
      const stuck = innermostRunning(this);
      if (stuck === this) return this.cancelChildren(error);
      stuck.abort(error);
      stuck.end();
    });
  }
}

let root: Root | undefined;
owner.enterWith('file');

/** The test or suite whose function made the call, or else the top level. */
export function currentTask(declaration: string): Task {
  const task = owner.getStore();
  if (task === 'hook') refuse(declaration, 'declaring tests and hooks inside a hook');
  root ??= new Root();
  return task instanceof Task ? task : root;
}

function add(Kind: typeof Test | typeof Suite, parent: Task, options: Options): Promise<void> {
  const top = root as Root;
  if (parent.hasEnded || (parent instanceof Suite && parent.isDeclared)) {
    const orphan = new Kind(top, options);
    orphan.fail(new Error('It was declared after its parent had finished'));
    return orphan.start();
  }
  const task = new Kind(parent, options);
  if (parent instanceof Suite) return Promise.resolve();
  return parent === top ? top.startWhenReady(task) : task.start();
}

export const addTest = (parent: Task, args: unknown[], marks?: Options): Promise<void> =>
  add(Test, parent, { ...parseDeclaration(args), ...marks });
export const addSuite = (parent: Task, args: unknown[], marks?: Options): Promise<void> =>
  add(Suite, parent, { ...parseDeclaration(args), ...marks });
