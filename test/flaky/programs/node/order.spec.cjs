const { after, afterEach, before, beforeEach, describe, it, test } = require('node:test');
const { note, noting, sleep } = require('../support.cjs');

before(noting('before'));
note('top level');
process.nextTick(noting('top-level tick'));
setImmediate(noting('top-level immediate'));
beforeEach((t) => note(`beforeEach of ${t.name}`));
afterEach((t) => note(`afterEach of ${t.name}: ${t.passed}`));
after(noting('after'));
describe('suite', async () => {
  before(noting('before suite'));
  afterEach(noting('inner afterEach'));
  after(noting('after suite'));
  await null;
  it('declared late', noting('declared late'));
  it.skip('skipped', noting('skipped'));
});
test('parent', async (t) => {
  t.after(noting('t.after'));
  t.before(() => new Promise(setImmediate).then(noting('t.before')));
  await t.test('awaited', noting('awaited'));
  await test('declared with the import', noting('declared with the import'));
  t.test('is not waited for', () => sleep(5));
});
test('awaits nothing', (t) => void t.test('is waited for', () => sleep(5)));
