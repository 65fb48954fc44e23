// Jest's globals.
import { defineLazy } from '../../common/properties.ts';
import { refuse } from '../refusals.ts';
import { reportStrayError, Verdict } from '../reporter.ts';
import { nameOf, rowsOf } from '../tables.ts';
import { Runner } from './runner.ts';
import { closeBlock, type HookKind, type Mode, newBlock, type Step, type Test, testsIn } from './tree.ts';

type Callable = (...args: unknown[]) => unknown;
type Declare = (title: unknown, body: Callable, timeout?: number) => void;
type Marks = Partial<Pick<Test, 'mode' | 'concurrent' | 'failing'>>;

const runner = new Runner();
let declaring = runner.root;

function requireFunction(body: unknown, declaration: string): void {
  if (typeof body !== 'function') throw new TypeError(`${declaration} needs a function`);
}

function addBlock(mode: Mode, title: unknown, declare: Callable): void {
  if (!runner.admit('describe')) return;
  requireFunction(declare, 'describe');
  const outer = declaring;
  const block = newBlock([...outer.titles, nameOf(title)], outer, mode);
  outer.children.push(block);
  declaring = block;
  if (declare() !== undefined) throw new Error("A describe block's function must not return anything, nor be async");
  declaring = outer;
  closeBlock(block);
  if (testsIn(block).length === 0 && Object.values(block.hooks).flat().length > 0) {
    reportStrayError(new Error(`"${nameOf(title)}" has hooks but no tests`));
  }
}

function addTest(marks: Marks, title: unknown, body: Step['body'], timeout?: number): void {
  if (!runner.admit('test')) return;
  if (marks.mode !== 'todo') requireFunction(body, 'test');
  const titles = [...declaring.titles, nameOf(title)];
  const verdict = new Verdict(titles);
  declaring.children.push({ mode: undefined, ...marks, titles, parent: declaring, body, timeout, errors: [], verdict });
}

const hookOf = (kind: HookKind) => (body: Step['body'], timeout?: number) => {
  requireFunction(body, kind);
  if (runner.admit(kind)) declaring.hooks[kind].push({ body, timeout });
};

/** A test's function gets `done` if it has one more parameter than the row fills. */
function withEach(declare: Declare, offersDone: boolean) {
  const each =
    (table: unknown[], ...cells: unknown[]): Declare =>
    (template, body, timeout) => {
      const rows = rowsOf(template, table, cells);
      if (rows.length === 0) declare(template, () => Promise.reject(new Error('each was given an empty table')));
      for (const { title, values } of rows) {
        const takesDone = offersDone && body.length > values.length;
        declare(title, takesDone ? (done) => body(...values, done) : () => body(...values), timeout);
      }
    };
  return Object.assign(declare, { each });
}

function testWith(marks: Marks): Declare & Record<'skip' | 'only', Declare> {
  const test = withEach((title, body, timeout) => addTest(marks, title, body as Step['body'], timeout), true);
  defineLazy(test, {
    skip: () => testWith({ ...marks, mode: 'skip' }),
    only: () => testWith({ ...marks, mode: 'only' }),
    todo: () => testWith({ ...marks, mode: 'todo' }),
    concurrent: () => testWith({ ...marks, concurrent: true }),
    failing: () => testWith({ ...marks, failing: true }),
  });
  return test as never;
}

function loadExpect(): unknown {
  const { expect } = require('expect') as typeof import('expect');
  const snapshots = ['Snapshot', 'InlineSnapshot'].flatMap((kind) => [`toMatch${kind}`, `toThrowErrorMatching${kind}`]);
  expect.extend(Object.fromEntries(snapshots.map((name) => [name, () => refuse(`expect(…).${name}`, 'snapshots')])));
  expect.setState({ testPath: process.argv[1] });
  runner.expect = expect;
  return Object.assign(expect, { addSnapshotSerializer() {} });
}

const describeIn = (mode: Mode) => withEach((title, declare) => addBlock(mode, title, declare), false);
const describe = Object.assign(describeIn(undefined), { skip: describeIn('skip'), only: describeIn('only') });
const test = testWith({});

export const api = {
  describe,
  xdescribe: describe.skip,
  fdescribe: describe.only,
  test,
  it: test,
  beforeAll: hookOf('beforeAll'),
  afterAll: hookOf('afterAll'),
  beforeEach: hookOf('beforeEach'),
  afterEach: hookOf('afterEach'),
};
defineLazy(api, {
  xit: () => test.skip,
  xtest: () => test.skip,
  fit: () => test.only,
  expect: loadExpect,
  jest: () => require('./jest_object.ts').jestObject(runner),
});
