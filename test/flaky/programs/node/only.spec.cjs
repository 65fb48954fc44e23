const { before, describe, it, test } = require('node:test');
const { noting } = require('../support.cjs');

describe('a', () => {
  before(noting('before a'));
  it('left out', noting('left out'));
});
describe('b', () => {
  it.only('marked', noting('marked'));
  it('unmarked', noting('unmarked'));
});
describe.only('c', () => it('whole suite', noting('whole suite')));
test.only('parent', async (t) => {
  await t.test('any subtest', noting('any subtest'));
  t.runOnly(true);
  await t.test('unmarked subtest', noting('unmarked subtest'));
  await t.test('marked subtest', { only: true }, noting('marked subtest'));
});
