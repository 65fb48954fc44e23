// Mocha's suites, tests and hooks, as a test file sees them through `this`.
import { Verdict } from '../reporter.ts';
import { isThenable } from '../scheduling.ts';
import { Stopwatch, startTimeLimit, timedOut } from '../time_limit.ts';

export type Body = (this: Context, done?: (error?: unknown) => void) => unknown;
export type HookKind = 'before all' | 'after all' | 'before each' | 'after each';

/** Thrown by `this.skip()`, to leave the function that called it. */
export const skipSignal = new Error('Skipped');

function millisecondsIn(span: number | string): number {
  const unit = /\d *(s|m(?!s|illi)|h)/.exec(`${span}`)?.[1] as 's' | 'm' | 'h' | undefined;
  return Number.parseFloat(`${span}`) * (unit ? { s: 1000, m: 60_000, h: 3_600_000 }[unit] : 1);
}

/** Each takes over its suite's settings as they are when it is declared. */
class Member {
  readonly title: string;
  readonly parent: Suite | undefined;
  readonly file = process.argv[1];
  pending = false;
  isOnly = false;
  #limit: number;
  #retries: number;
  #slow = 75;

  constructor(title: string, parent: Suite | undefined) {
    this.title = title;
    this.parent = parent;
    this.#limit = parent ? parent.#limit : 2000;
    this.#retries = parent ? parent.#retries : -1;
  }

  timeout(span?: number | string): number | this {
    if (span === undefined) return this.#limit;
    const limit = millisecondsIn(span);
    this.#limit = limit > 0 && limit < 2 ** 31 - 1 ? limit : 0;
    this.limitChanged();
    return this;
  }

  retries(count?: number): number | this {
    if (count === undefined) return this.#retries;
    this.#retries = count;
    return this;
  }

  slow(span?: number | string): number | this {
    if (span === undefined) return this.#slow;
    this.#slow = millisecondsIn(span);
    return this;
  }

  isPending(): boolean {
    return this.pending || Boolean(this.parent?.isPending());
  }

  titlePath(): string[] {
    return this.parent ? [...this.parent.titlePath(), this.title] : [];
  }

  fullTitle(): string {
    return this.titlePath().join(' ');
  }

  protected limitChanged(): void {}
}

/** The `this` of tests and hooks. What they put on it is seen by the rest of their suite, and by those inside it. */
export class Context {
  declare test: Runnable;
  declare currentTest: Runnable | undefined;

  runnable(): Runnable {
    return this.test;
  }
  timeout(span?: number | string): unknown {
    return this.#chained(this.test.timeout(span));
  }
  slow(span?: number | string): unknown {
    return this.#chained(this.test.slow(span));
  }
  retries(count?: number): unknown {
    return this.#chained(this.test.retries(count));
  }
  skip(): never {
    return this.test.skip();
  }

  #chained(answer: unknown): unknown {
    return answer === this.test ? this : answer;
  }
}

export class Suite extends Member {
  readonly ctx: Context = Object.setPrototypeOf(new Context(), this.parent?.ctx ?? Context.prototype);
  readonly root = !this.parent;
  readonly tests: Test[] = [];
  readonly suites: Suite[] = [];
  readonly hooks: Record<HookKind, Runnable[]> = {
    'before all': [],
    'after all': [],
    'before each': [],
    'after each': [],
  };
  #bails: boolean = Boolean(this.parent?.bail());

  bail(bails?: boolean): boolean | this {
    if (bails === undefined) return this.#bails;
    this.#bails = bails;
    return this;
  }

  allTests(): Test[] {
    return [...this.tests, ...this.suites.flatMap((suite) => suite.allTests())];
  }

  /** A new limit reaches the tests that are declared already, but not the hooks. */
  protected override limitChanged(): void {
    for (const member of [...this.tests, ...this.suites]) member.timeout(this.timeout() as number);
  }
}

/** A test or a hook. */
export class Runnable extends Member {
  declare readonly parent: Suite;
  readonly type: string = 'hook';
  readonly fn: Body | undefined;
  readonly ctx = this.parent.ctx;
  state: 'passed' | 'failed' | 'pending' | undefined;
  err: unknown;
  duration: number | undefined;
  #finish: ((error?: unknown) => void) | undefined;
  #restartLimit: (() => void) | undefined;

  constructor(title: string, parent: Suite, body: Body | undefined) {
    super(title, parent);
    this.fn = body;
  }

  isFailed(): boolean {
    return !this.isPending() && this.state === 'failed';
  }
  isPassed(): boolean {
    return !this.isPending() && this.state === 'passed';
  }
  currentRetry(): number {
    return 0;
  }

  skip(): never {
    this.pending = true;
    if (this.fn?.length) this.#finish?.();
    throw skipSignal;
  }

  /** Ends it with an error that nothing caught. */
  interrupt(error: unknown): void {
    this.#finish?.(error);
  }

  /** Calls `ended` as soon as it has, with no job in between, and `endedAgain` if it ends a second time. */
  run(ended: (error: unknown) => void, endedAgain: (error: unknown) => void): void {
    const stopwatch = new Stopwatch();
    let cancelLimit = () => {};
    let hasEnded = false;
    let ignoresMore = false;

    const finish = (error?: unknown) => {
      if (hasEnded) {
        if (!ignoresMore) endedAgain(error ?? new Error('done() was called more than once'));
        ignoresMore = true;
        return;
      }
      hasEnded = true;
      cancelLimit();
      this.#restartLimit = undefined;
      this.duration = stopwatch.elapsed;
      const limit = this.timeout() as number;
      ended(error ?? (stopwatch.exceeds(limit) ? timedOut(limit) : undefined));
    };
    const startLimit = () => {
      const limit = this.timeout() as number;
      cancelLimit();
      this.#restartLimit = startLimit;
      cancelLimit = startTimeLimit(limit, () => {
        ignoresMore = true;
        finish(timedOut(limit));
      });
    };

    this.#finish = finish;
    this.ctx.test = this;
    try {
      this.#call(finish, startLimit);
    } catch (error) {
      ignoresMore = true;
      finish(error === skipSignal ? undefined : error || new Error(`It threw ${error}`));
    }
  }

  #call(finish: (error?: unknown) => void, startLimit: () => void): void {
    const body = this.fn as Body;
    let result: unknown;
    if (body.length > 0) {
      startLimit();
      result = body.call(this.ctx, (error) =>
        finish(error || (isThenable(result) ? new Error('It both takes done and returns a promise') : undefined)),
      );
      return;
    }
    result = body.call(this.ctx);
    if (!isThenable(result)) return finish();
    startLimit();
    result.then(
      () => finish(),
      (error) => finish(error || new Error(`Its promise was rejected with ${error}`)),
    );
  }

  protected override limitChanged(): void {
    this.#restartLimit?.();
  }
}

export class Test extends Runnable {
  override readonly type = 'test';
  readonly verdict = new Verdict(this.titlePath());
}
