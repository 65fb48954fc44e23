// The suites and tests of a Vitest file. A test is also the `task` of its context, and what the matchers report to.
import type { Verdict } from '../reporter.ts';

export type Callable = (...args: unknown[]) => unknown;
export type HookKind = 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach';

export interface Step {
  body: Callable;
  timeout: number;
}

/** A suite hands these down. */
export interface Options {
  timeout?: number;
  concurrent?: boolean;
  retry?: number | { count?: number };
  repeats?: number;
}

export interface Marks {
  skip?: boolean;
  only?: boolean;
  todo?: boolean;
  /** The test passes only if it fails. */
  fails?: boolean;
}

interface Member extends Options, Marks {
  name: string;
  titles: string[];
  suite: Suite | undefined;
  meta: object;
}

export interface Test extends Member, Step {
  type: 'test';
  suite: Suite;
  timeout: number;
  fullTestName: string;
  verdict: Verdict;
  result?: { state: 'run' | 'pass' | 'fail' | 'skip'; errors?: unknown[] };
  /** The asynchronous assertions that have not settled. */
  promises?: Promise<unknown>[];
  onFinished?: Callable[];
  onFailed?: Callable[];
}

export interface Suite extends Member {
  type: 'suite';
  tasks: (Suite | Test)[];
  hooks: Record<HookKind, Step[]>;
  /** Vitest calls it only after the code around it has ended. */
  declare?: Callable;
}

export const config = { testTimeout: 5000, hookTimeout: 10_000, maxConcurrency: 5, clearMocks: true };

export function newSuite(name: string, suite?: Suite): Suite {
  const hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };
  return { type: 'suite', name, titles: suite ? [...suite.titles, name] : [], suite, meta: {}, tasks: [], hooks };
}

export const testsIn = (task: Suite | Test): Test[] => (task.type === 'test' ? [task] : task.tasks.flatMap(testsIn));
export const inward = (suite: Suite | undefined): Suite[] => (suite ? [...inward(suite.suite), suite] : []);

const hasOnly = (task: Suite | Test): boolean =>
  Boolean(task.only) || (task.type === 'suite' && task.tasks.some(hasOnly));

/** Whether a test is to run, given `skip`, `todo` and `only` on it and around it. */
export function isSelected(test: Test): boolean {
  return [...inward(test.suite), test].every(
    (task) => task.only || (!task.skip && !task.todo && (hasOnly(task) || !task.suite?.tasks.some(hasOnly))),
  );
}
