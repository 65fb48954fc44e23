const { noting } = require('../support.cjs');

describe('a', () => {
  beforeAll(noting('beforeAll of a'));
  test('left out', noting('left out'));
});
describe.only('b', () => {
  test('whole block', noting('whole block'));
  describe('inside', () => test('inherits', noting('inherits')));
  test.todo('to do');
});
describe.only('c', () => {
  test.only('marked', noting('marked'));
  test('unmarked', noting('unmarked'));
});
describe.skip('d', () => test.only('in a skipped block', noting('in a skipped block')));
