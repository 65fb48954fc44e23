const { noting } = require('../support.cjs');

describe('a', () => {
  before(noting('before a'));
  it('left out', noting('left out'));
});
describe.only('b', () => {
  it('whole suite', noting('whole suite'));
});
describe('c', () => {
  it.only('marked', noting('marked'));
  it('unmarked', noting('unmarked'));
  describe.only('d', () => it('shut out', noting('shut out')));
});
