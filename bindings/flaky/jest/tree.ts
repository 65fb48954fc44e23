// The describe blocks, tests and hooks of a Jest file.
import type { Verdict } from '../reporter.ts';

export type Mode = 'skip' | 'only' | 'todo' | undefined;
export type HookKind = 'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach';

export interface Step {
  body: (this: object, done?: (error?: unknown) => void) => unknown;
  timeout?: number;
}

export interface Test extends Step {
  titles: string[];
  parent: Block;
  mode: Mode;
  concurrent?: boolean;
  /** It passes only if its function fails. */
  failing?: boolean;
  errors: unknown[];
  hasEnded?: boolean;
  verdict: Verdict;
}

export interface Block {
  titles: string[];
  parent: Block | undefined;
  mode: Mode;
  children: (Block | Test)[];
  hooks: Record<HookKind, Step[]>;
}

export function newBlock(titles: string[], parent?: Block, mode?: Mode): Block {
  const hooks = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [] };
  return { titles, parent, mode: mode ?? parent?.mode, children: [], hooks };
}

export const isTest = (node: Block | Test): node is Test => 'verdict' in node;
export const testsIn = (node: Block | Test): Test[] => (isTest(node) ? [node] : node.children.flatMap(testsIn));
export const inward = (block: Block | undefined): Block[] => (block ? [...inward(block.parent), block] : []);

/** A block hands its mode to its tests, unless both it and one of them say `only`. */
export function closeBlock({ mode, children }: Block): void {
  const tests = children.filter(isTest);
  if (mode === 'only' && tests.some((test) => test.mode === 'only')) return;
  for (const test of tests) test.mode = mode === 'skip' ? mode : (test.mode ?? mode);
}
