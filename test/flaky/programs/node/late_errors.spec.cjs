const { test } = require('node:test');
const { note, noting, raise, sleep } = require('../support.cjs');

setTimeout(raise, 30);
test('leaks a throw', () => void setTimeout(raise, 10));
test('leaks a rejection', () => void sleep(10).then(raise));
test('is innocent', () => sleep(80).then(noting('innocent ends')));
test('is ended by a throw', async () => {
  await sleep(1);
  setTimeout(raise);
  await sleep(100);
  note('goes on unheeded');
});
test('handles a rejection late', async () => {
  const rejected = Promise.reject(new Error('late'));
  await sleep(5);
  await rejected.catch(() => {});
});
test('leaks a subtest', (t) => void setTimeout(() => t.test('orphan', noting('orphan')), 200));
