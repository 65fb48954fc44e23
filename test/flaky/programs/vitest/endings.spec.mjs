import { afterEach, beforeEach, describe, test } from 'vitest';
import { block, never, note, noting, raise, sleep } from '../support.cjs';

test('blocks beyond its limit', () => block(60), 20);
test('returns a value', () => 5);
test('calls done', (done) => done());
test('exits', () => process.exit(1));
test('is told of its limit', { timeout: 20 }, ({ signal }) => {
  signal.onabort = noting('aborted');
  return never();
});
test('skips if told to', ({ skip }) => {
  skip(false, 'not yet');
  note('not skipped');
  skip();
});
test.fails('is meant to fail', raise);
test.fails('is meant to fail, but passes', () => {});
test('repeats', { repeats: 1 }, noting('round'));
describe('a limit for each test', { timeout: 50 }, () => {
  beforeEach((context) => sleep(80).then(() => void Object.assign(context, { word: 'shared' })));
  afterEach(({ task }) => note(`${task.name}: ${task.result.state}`));
  test('is not for hooks', ({ word }) => note(word));
  test('is inherited', () => sleep(100));
});
