// Expects the shorter of two timers to fire first. After https://github.com/nodejs/node/pull/37691
const assert = require('node:assert');
const test = require('node:test');

test('a negative delay comes before a longer one', async () => {
  const fired = [];
  const after = (delay) => new Promise((resolve) => setTimeout(() => resolve(fired.push(delay)), delay));
  await Promise.all([after(-100), after(4)]);
  assert.deepStrictEqual(fired, [-100, 4]);
});
