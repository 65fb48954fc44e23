// What `vitest` exports, which are also its globals.
import { defineLazy } from '../../common/properties.ts';
import { refuse, refuseInTests } from '../refusals.ts';
import { Verdict } from '../reporter.ts';
import { nameOf, type Row, rowsOf } from '../tables.ts';
import { Attempt } from './attempt.ts';
import { Runner } from './runner.ts';
import { type Callable, config, type HookKind, type Marks, newSuite, type Options, type Suite } from './tree.ts';

type Settings = Options & Marks & { shuffle?: boolean; meta?: object };
type Add = (name: string, settings: Settings, body: Callable | undefined) => void;

const runner = new Runner();
const matchers = () => require('./expect.ts') as typeof import('./expect.ts');

function inherit({ timeout, concurrent, retry, repeats, meta }: Suite, own: Settings): Settings & { meta: object } {
  const given = Object.entries(own).filter(([, value]) => value !== undefined);
  return { timeout, concurrent, retry, repeats, ...Object.fromEntries(given), meta: { ...meta, ...own.meta } };
}

const addSuite: Add = (name, settings, body) => {
  if (settings.shuffle) refuse('describe.shuffle', 'random test order');
  const outer = runner.openSuite();
  const declare = () => body?.(test);
  outer.tasks.push({ ...newSuite(name, outer), todo: !body, ...inherit(outer, settings), declare });
};

const addTest: Add = (name, settings, body) => {
  const suite = runner.openSuite();
  const { timeout = config.testTimeout, ...rest } = inherit(suite, settings);
  const titles = [...suite.titles, name];
  const identity = { name, titles, fullTestName: titles.join(' > '), suite, verdict: new Verdict(titles) };
  suite.tasks.push({ type: 'test', todo: !body, ...rest, ...identity, timeout, body: body as Callable });
};

/** `test` or `describe`, with modifiers that chain in any order. */
function chainable(add: Add, marks: Settings = {}): Callable {
  function declare(title: unknown, rest: unknown[], bind = (body: Callable) => body): void {
    const body = rest.find((argument) => typeof argument === 'function') as Callable | undefined;
    const given = rest.find((argument) => typeof argument !== 'function');
    add(
      nameOf(title),
      { ...(typeof given === 'number' ? { timeout: given } : Object(given)), ...marks },
      body && bind(body),
    );
  }
  const forRows =
    (bind: (row: Row, body: Callable) => Callable) =>
    (table: unknown[], ...cells: unknown[]) =>
    (template: unknown, ...rest: unknown[]) => {
      for (const row of rowsOf(template, table, cells)) declare(row.title, rest, (body) => bind(row, body));
    };
  const also = (more: Settings) => chainable(add, { ...marks, ...more });
  const api = Object.assign((title: unknown, ...rest: unknown[]) => declare(title, rest), {
    each: forRows((row, body) => () => body(...row.values)),
    for: forRows((row, body) => (context) => body(row.item, context)),
    skipIf: (condition: unknown) => also(condition ? { skip: true } : {}),
    runIf: (condition: unknown) => also(condition ? {} : { skip: true }),
  });
  const modifiers = ['skip', 'only', 'todo', 'concurrent', 'fails', 'shuffle'];
  defineLazy(api, Object.fromEntries(modifiers.map((name) => [name, () => also({ [name]: true })])));
  defineLazy(api, { sequential: () => also({ concurrent: false }) });
  return api;
}

const hookOf =
  (kind: HookKind) =>
  (body: Callable, timeout = config.hookTimeout) =>
    void runner.openSuite().hooks[kind].push({ body, timeout });

const handlerOf = (name: string) => (handler: Callable) => {
  if (!Attempt.current) throw new Error(`${name} can only be called inside a test`);
  (Attempt.current.context[name] as Callable)(handler);
};

/** Only the type checker has a use for these, so any chain of properties and calls does nothing. */
const typeAssertions: Callable = new Proxy(() => typeAssertions, {
  get: (_target, key) => (key === 'then' ? undefined : typeAssertions),
});

const describe = chainable(addSuite);
const declarations = {
  describe,
  suite: describe,
  beforeAll: hookOf('beforeAll'),
  afterAll: hookOf('afterAll'),
  beforeEach: hookOf('beforeEach'),
  afterEach: hookOf('afterEach'),
};
refuseInTests(declarations, '', 'hooks that wrap tests', 'aroundAll aroundEach');
const test: Callable = Object.assign(chainable(addTest), declarations);
refuseInTests(test, 'test', 'fixtures', 'extend override scoped');

export const api = {
  ...declarations,
  test,
  it: test,
  onTestFinished: handlerOf('onTestFinished'),
  onTestFailed: handlerOf('onTestFailed'),
  expectTypeOf: typeAssertions,
  assertType() {},
};
refuseInTests(api, '', "Vitest's configuration and reports", 'inject recordArtifact');
defineLazy(api, {
  expect: () => matchers().expect,
  createExpect: () => matchers().expectFor,
  chai: () => matchers().chai,
  assert: () => matchers().chai.assert,
  should: () => matchers().chai.should,
  vi: () => require('./vi.ts').vi,
  vitest: () => require('./vi.ts').vi,
});
