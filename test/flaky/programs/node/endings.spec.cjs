const { describe, it, test } = require('node:test');
const { block, note, noting, raise, sleep } = require('../support.cjs');

const afterJobs = (count, action) => (count > 0 ? queueMicrotask(() => afterJobs(count - 1, action)) : action());

test('is to do', { todo: true }, () => [note('to do'), raise()]);
test('skips, then throws', (t) => [t.skip(), raise()]);
test('is aborted already', { signal: AbortSignal.abort() }, noting('aborted'));
test('takes done and returns a promise', async (_t, done) => done());
test('blocks beyond its limit', { timeout: 20 }, () => block(40));
test('is told of its limit', { timeout: 20 }, (t) => {
  t.signal.onabort = noting('aborted by the limit');
  return sleep(60);
});
test('waits for an unreferenced timer', (_t, done) => void setTimeout(done, 100).unref());
test('is meant to fail', { expectFailure: /purpose/ }, raise);
test('is meant to fail otherwise', { expectFailure: /other/ }, raise);
test.expectFailure('is meant to fail, but passes', () => {});
test('waits for its plan', (t) => {
  t.plan(1, { wait: true });
  setTimeout(() => t.assert.ok(true), 5);
});
for (const count of [3, 4]) {
  test(`asserts ${count} jobs after done`, { plan: 1 }, (t, done) => {
    setImmediate(() => [done(), afterJobs(count, () => t.assert.ok(true))]);
  });
}
describe('a limit for the whole suite', { timeout: 300 }, () => {
  for (const name of ['a', 'b', 'c']) it(name, () => sleep(200));
});
