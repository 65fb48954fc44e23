import { assertType, expect, expectTypeOf, test, vi } from 'vitest';
import { never, note, raise, sleep } from '../support.cjs';

const shared = vi.fn();

test('a soft assertion lets it go on', () => {
  expect.soft(1).toBe(2);
  note('went on');
});
test('forgets to await', () => void expect(sleep(5)).resolves.toBeUndefined());
test('forgets to await a poll', () => void expect.poll(() => 1).toBe(1));
test('polls', async () => {
  let count = 0;
  await expect.poll(() => ++count, { interval: 1 }).toBe(3);
});
test('waits in vain', () => vi.waitFor(never, 20));
test('waits until an error', () => vi.waitUntil(() => shared.mock.calls.length > 0 || [shared(), raise()]));
test('starts with cleared mocks', () => expect(shared).not.toHaveBeenCalled());
test('mockReset restores the implementation', () => expect(vi.fn(() => 1).mockReset()()).toBe(1));
test('has chai matchers', () => void expect(shared).to.have.callCount(0));
test('stubs', () => {
  vi.stubEnv('STUBBED', 'yes').stubGlobal('stubbed', 'too');
  note(`${process.env.STUBBED} ${globalThis.stubbed}`);
  vi.unstubAllEnvs().unstubAllGlobals();
  note(`${process.env.STUBBED} ${globalThis.stubbed}`);
});
test('checks no types', () => {
  expectTypeOf(1).not.toBeNumber();
  assertType(1);
});
test('knows its name', () => note(expect.getState().currentTestName));
