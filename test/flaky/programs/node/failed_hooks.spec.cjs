const { after, afterEach, before, beforeEach, describe, it } = require('node:test');
const { noting, raise } = require('../support.cjs');

describe('before fails', () => {
  before(raise);
  before(noting('second before'));
  afterEach(noting('afterEach'));
  after(noting('after'));
  it('a', noting('a'));
});
describe('beforeEach fails', () => {
  beforeEach(raise);
  afterEach(noting('afterEach'));
  it('b', noting('b'));
  it('c', noting('c'));
});
describe('afterEach fails', () => {
  afterEach(raise);
  afterEach(noting('second afterEach'));
  it('d', (t) => t.after(noting('t.after')));
});
describe('after fails', () => {
  after(raise);
  it('e', noting('e'));
});
describe('its function throws', () => {
  it('f', noting('f'));
  raise();
});
