const { note, noting, raise, sleep } = require('../support.cjs');

test('leaks a throw', () => void setTimeout(raise, 20));
test('is innocent', () => sleep(60).then(noting('innocent ends')));
test('goes on after a throw', async () => {
  await sleep(1);
  setTimeout(raise);
  await sleep(20);
  note('went on');
});
test('handles a rejection late', async () => {
  const rejected = Promise.reject(new Error('late'));
  await sleep(5);
  await rejected.catch(() => {});
  await sleep(5);
});
test('leaks a rejection', () => void Promise.reject(new Error('lost')));
test('is innocent too', () => sleep(10));
