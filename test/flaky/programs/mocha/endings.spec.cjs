const { block, sleep } = require('../support.cjs');

it('blocks beyond its limit', function () {
  this.timeout(30);
  block(80);
});
it('ends as its limit does', (done) => void setTimeout(done, 30)).timeout(30);
it('has no limit', () => sleep(20)).timeout(0);
it('restarts its limit', async function () {
  this.timeout(100);
  await sleep(10);
  this.timeout(1000);
  await sleep(150);
});
it('calls done before it returns a promise', async (done) => done());
it('calls done after it returned a promise', async (done) => void setImmediate(done));
it('calls done twice', (done) => {
  done();
  setImmediate(done);
});
it('gives done a word', (done) => done('word'));
it('rejects with nothing', () => Promise.reject());
it('returns a value', () => 5);
describe('a limit set afterwards', () => {
  before(() => sleep(50));
  it('reaches the test', () => sleep(50));
}).timeout(20);
