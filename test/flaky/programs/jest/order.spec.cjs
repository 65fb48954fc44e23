const { note, noting, sleep } = require('../support.cjs');

setImmediate(noting('top-level immediate'));
beforeEach(noting('outer beforeEach'));
afterEach(noting('outer afterEach 1'));
afterEach(noting('outer afterEach 2'));
afterAll(noting('afterAll 1'));
afterAll(noting('afterAll 2'));
describe('inner', () => {
  note('declaring');
  afterEach(noting('inner afterEach'));
  test('leaves work', () => {
    process.nextTick(noting('tick'));
    Promise.resolve().then().then().then(noting('third job'));
  });
});
note('top level');
test('waits', () => sleep(5).then(noting('waited')));
describe('shares this', () => {
  beforeEach(function () {
    this.word = 'shared';
  });
  test('with its hooks', function () {
    note(this.word);
  });
});
