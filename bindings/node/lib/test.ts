import { defineLazy } from '../../common/properties.ts';
import { type Body, hookStep, parseDeclaration, testStep } from '../../flaky/node_context.ts';
import { Runner } from '../../flaky/runner.ts';
import type { HookKind, Mode } from '../../flaky/tree.ts';

const runner = new Runner({
  defaultTimeout: Infinity,
  startsInCheckPhase: false,
  yieldsBetweenSteps: false,
  afterHooksLastFirst: false,
  endsProcess: false,
});

function declareTest(mode: Mode | undefined, args: unknown[]): Promise<void> {
  const { name, options, body, plan } = parseDeclaration(args);
  const test = runner.addTest(name, { ...options, mode: mode ?? options.mode }, testStep(runner, body, plan));
  return runner.declaring === runner.root ? runner.whenReported(test) : Promise.resolve();
}

function declareSuite(mode: Mode | undefined, args: unknown[]): Promise<void> {
  const { name, options, body } = parseDeclaration(args);
  runner.addSuite(name, { ...options, mode: mode ?? options.mode, concurrent: options.concurrentSubtests }, () =>
    (body as (suite: object) => unknown)?.({ name }),
  );
  return Promise.resolve();
}

// `only` takes effect only under Node's `--test-only`.
function withModes(declare: typeof declareTest) {
  const inMode =
    (mode?: Mode) =>
    (...args: unknown[]) =>
      declare(mode, args);
  return Object.assign(inMode(), { skip: inMode('skip'), todo: inMode('todo'), only: inMode() });
}

const hook = (kind: HookKind) => (body: Body, options?: { timeout?: number }) =>
  runner.addHook(kind, hookStep(runner, body, options));

const test = withModes(declareTest);
const describe = withModes(declareSuite);
Object.assign(test, {
  test,
  it: test,
  describe,
  suite: describe,
  before: hook('beforeAll'),
  after: hook('afterAll'),
  beforeEach: hook('beforeEach'),
  afterEach: hook('afterEach'),
});
defineLazy(test, { mock: () => new (require('../../flaky/node_mock.ts').MockTracker)() });

export default test;
