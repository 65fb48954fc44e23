// The suites, tests and hooks that a test file declares, whichever runner it was written for.

export type Mode = 'run' | 'skip' | 'only' | 'todo';

/** One call of a test's or a hook's function. */
export interface Attempt {
  test: Test | undefined;
  /** Restarts the time limit. Zero or Infinity removes it. */
  setTimeout(milliseconds: number): void;
  /** Registers what runs after the test, whether or not it passed. */
  afterwards(cleanUp: Step): void;
}

export interface Step {
  run(attempt: Attempt): unknown;
  timeout?: number;
}

export type HookKind = 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach';

export interface Options {
  mode?: Mode;
  timeout?: number;
  /** A test runs beside its neighbours that are also concurrent. */
  concurrent?: boolean;
  /** In node:test, a test's subtests run side by side. */
  concurrentSubtests?: boolean;
  /** The test passes only if its function fails. */
  fails?: boolean;
}

export interface Test extends Options {
  name: string;
  parent: Suite;
  body: Step | undefined;
}

export interface Suite extends Options {
  name: string;
  parent: Suite | undefined;
  children: (Suite | Test)[];
  hooks: Record<HookKind, Step[]>;
  /** Settles when an asynchronous `describe` function has declared everything. */
  declared?: unknown;
}

/** Thrown by `this.skip()` and its like. */
export const skipped = Symbol('skipped');

export function newSuite(name: string, parent: Suite | undefined, options: Options = {}): Suite {
  const hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };
  return { ...options, name, parent, children: [], hooks };
}

export const isSuite = (node: Suite | Test): node is Suite => 'children' in node;

/** From the outermost suite down to `node`. */
export function lineage<Node extends Suite | Test>(node: Node): (Suite | Node)[] {
  return node.parent ? [...lineage(node.parent), node] : [node];
}

export function fullName(node: Suite | Test): string {
  return lineage(node)
    .flatMap(({ name }) => name || [])
    .join(' > ');
}

/** The nearest setting of an option, on the node or a suite around it. */
export function inherited<Key extends keyof Options>(node: Suite | Test, key: Key): Options[Key] {
  return lineage(node).findLast((each) => each[key] !== undefined)?.[key];
}

export function hasOnly(node: Suite | Test): boolean {
  return node.mode === 'only' || (isSuite(node) && node.children.some(hasOnly));
}

/** Whether a test is to run, given `skip`, `todo` and `only` on it and around it. */
export function isSelected(test: Test): boolean {
  const line = lineage(test);
  if (!test.body || line.some(({ mode }) => mode === 'skip' || mode === 'todo')) return false;
  return line.every((node) => hasOnly(node) || !node.parent?.children.some(hasOnly));
}

export function testsIn(node: Suite | Test): Test[] {
  return isSuite(node) ? node.children.flatMap(testsIn) : [node];
}
