// Mocha's globals.
import { Runner } from './runner.ts';
import { untilDone } from './step.ts';
import {
  type Attempt,
  fullName,
  type HookKind,
  type Mode,
  type Options,
  type Step,
  type Suite,
  skipped,
} from './tree.ts';

type Body = (this: object, done?: (error?: unknown) => void) => unknown;

const contexts = new WeakMap<Suite, object>();

/** What hooks put on `this` is seen by the tests of that suite and of those inside it. */
function contextOf(suite: Suite): object {
  if (!contexts.has(suite)) contexts.set(suite, Object.create(suite.parent ? contextOf(suite.parent) : {}));
  return contexts.get(suite) as object;
}

/** The chainable settings of a suite, a test or `this`. A retry would hide the very failure that is sought. */
function settingsOf(setTimeout: (milliseconds: number) => void) {
  return {
    timeout(milliseconds: number | string) {
      setTimeout(
        typeof milliseconds === 'string' && /\ds$/.test(milliseconds)
          ? parseFloat(milliseconds) * 1000
          : parseFloat(`${milliseconds}`),
      );
      return this;
    },
    slow() {
      return this;
    },
    retries() {
      return this;
    },
  };
}

const settingsOfNode = (node: Options) =>
  settingsOf((milliseconds) => {
    node.timeout = milliseconds;
  });

function stepOf(body: Body, suite: Suite): Step {
  function run({ test, setTimeout }: Attempt): unknown {
    const described = test && { title: test.name, fullTitle: () => fullName(test) };
    const context = Object.assign(contextOf(suite), settingsOf(setTimeout), {
      test: described,
      currentTest: described,
      skip() {
        throw skipped;
      },
    });
    return body.length > 0 ? untilDone((done) => body.call(context, done)) : body.call(context);
  }
  return { run };
}

function withModes<Declare extends object>(make: (mode: Mode) => Declare) {
  return Object.assign(make('run'), { skip: make('skip'), only: make('only') });
}

export function mochaApi(): Record<string, unknown> {
  const runner = new Runner({
    defaultTimeout: 2000,
    startsInCheckPhase: true,
    yieldsBetweenSteps: true,
    afterHooksLastFirst: false,
    endsProcess: false,
  });
  const it = withModes(
    (mode) => (name: string, body?: Body) =>
      settingsOfNode(runner.addTest(name, { mode }, body && stepOf(body, runner.declaring))),
  );
  const describe = withModes(
    (mode) => (name: string, declare?: Body) =>
      settingsOfNode(
        runner.addSuite(
          name,
          { mode },
          (suite) => void declare?.call({ ...settingsOfNode(suite), ctx: contextOf(suite) }),
        ),
      ),
  );
  const hook =
    (kind: HookKind) =>
    (...args: [Body] | [string, Body]) =>
      runner.addHook(kind, stepOf(args.at(-1) as Body, runner.declaring));
  return {
    describe,
    context: describe,
    xdescribe: describe.skip,
    xcontext: describe.skip,
    it,
    specify: it,
    xit: it.skip,
    before: hook('beforeAll'),
    after: hook('afterAll'),
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
  };
}
