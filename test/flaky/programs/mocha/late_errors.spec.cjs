const { noting, raise, sleep } = require('../support.cjs');

it('handles a rejection late', async () => {
  const rejected = Promise.reject(new Error('late'));
  await sleep(5);
  await rejected.catch(() => {});
});
it('never handles one', () => void Promise.reject(new Error('lost')));
it('leaks a throw', () => void setTimeout(raise, 100));
it('takes the blame', () => sleep(300));
describe('a throw between two steps', () => {
  after(noting('after'));
  it('fails the test that had passed', () => void process.nextTick(raise));
  it('ends the run', noting('not reached'));
});
