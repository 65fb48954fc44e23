// Mocha's globals, of both its bdd and its tdd interface.
import { refuse } from '../refusals.ts';
import { Runner } from './runner.ts';
import { type Body, type HookKind, Runnable, Suite, Test } from './tree.ts';

type Mode = 'run' | 'skip' | 'only';

const runner = new Runner();
let declaring = runner.root;

function openSuite(declaration: string): Suite {
  if (!runner.acceptsDeclarations) refuse(declaration, 'declaring tests and hooks once the run has begun');
  runner.prepare();
  return declaring;
}

function addSuite(mode: Mode, title: string, declare?: (this: Suite) => unknown): Suite {
  const outer = openSuite('describe');
  if (!declare && mode !== 'skip') throw new TypeError(`The suite "${title}" needs a function`);
  const suite = Object.assign(new Suite(title, outer), { pending: mode === 'skip', isOnly: mode === 'only' });
  outer.suites.push(suite);
  declaring = suite;
  declare?.call(suite);
  declaring = outer;
  return suite;
}

function addTest(mode: Mode, title: string, body?: Body): Test {
  const test = new Test(title, openSuite('it'), body);
  test.parent.tests.push(Object.assign(test, { pending: mode === 'skip' || !body, isOnly: mode === 'only' }));
  return test;
}

function withModes<Declare>(add: (mode: Mode, title: string, declare?: Declare) => unknown) {
  const inMode = (mode: Mode) => (title: string, declare?: Declare) => add(mode, title, declare);
  return Object.assign(inMode('run'), { skip: inMode('skip'), only: inMode('only') });
}

function hookOf(kind: HookKind) {
  return (...args: [Body] | [string, Body]): Runnable => {
    const body = args.at(-1) as Body;
    const name = args.length > 1 ? args[0] : body.name;
    const hook = new Runnable(`"${kind}" hook${name && `: ${name}`}`, openSuite(kind.split(' ')[0]), body);
    hook.parent.hooks[kind].push(hook);
    return hook;
  };
}

const describe = withModes(addSuite);
const it = withModes(addTest);

export const api = {
  describe,
  context: describe,
  suite: describe,
  xdescribe: describe.skip,
  xcontext: describe.skip,
  it,
  specify: it,
  test: it,
  xit: it.skip,
  xspecify: it.skip,
  before: hookOf('before all'),
  suiteSetup: hookOf('before all'),
  after: hookOf('after all'),
  suiteTeardown: hookOf('after all'),
  beforeEach: hookOf('before each'),
  setup: hookOf('before each'),
  afterEach: hookOf('after each'),
  teardown: hookOf('after each'),
};
