import { detailOf } from 'native:surface';
import { defineLazy } from '../../common/properties.ts';
import { registeredAssertions } from '../../flaky/node/context.ts';
import { addSuite, addTest, currentTask } from '../../flaky/node/root.ts';
import type { Body } from '../../flaky/node/step.ts';
import type { HookKind, Options } from '../../flaky/node/tasks.ts';

function withMarks(name: string, add: typeof addTest) {
  const marked =
    (marks?: Options) =>
    (...args: unknown[]) =>
      add(currentTask(name), args, marks);
  const marks = ['skip', 'todo', 'only', 'expectFailure'].map((mark) => [mark, marked({ [mark]: true })]);
  return Object.assign(marked(), Object.fromEntries(marks));
}

const hook = (kind: HookKind) => (body: Body, options?: { timeout?: number }) =>
  currentTask(kind).addHook(kind, body, options);

const ownerOfIt = detailOf('node:test', 'it');
const test = withMarks('test', addTest);
const describe = withMarks('describe', addSuite);
Object.assign(test, {
  test,
  // Up to Node 18 it is a function of its own, with other members.
  it: ownerOfIt === 'node:test' ? test : withMarks('it', addTest),
  describe,
  suite: describe,
  before: hook('before'),
  after: hook('after'),
  beforeEach: hook('beforeEach'),
  afterEach: hook('afterEach'),
  assert: { register: (name: string, check: () => unknown) => void Reflect.set(registeredAssertions, name, check) },
});
defineLazy(test, { mock: () => new (require('../../flaky/node/mock.ts').MockTracker)() });

export default test;
