const { block, raise, sleep } = require('../support.cjs');

jest.setTimeout(300);
test('takes done and returns a promise', async (done) => done());
test('returns a value', () => 5);
test('calls done again later', (done) => {
  done();
  setTimeout(done, 1);
});
test('calls done twice at once', (done) => {
  done();
  done();
});
test('gives done a word', (done) => done('word'));
test('blocks beyond its limit', () => block(40), 20);
test('outlasts the default', () => sleep(400));
test('ends as its limit does', () => sleep(30), 30);
test.failing('is meant to fail', raise);
test.failing('is meant to fail, but passes', () => {});
test('declares a test', () => test('nested', () => {}));
describe('slow set-up', () => {
  beforeEach(() => sleep(100));
  test('has its own limit', () => {}, 50);
});
