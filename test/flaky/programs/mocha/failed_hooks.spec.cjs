const { noting, raise } = require('../support.cjs');

describe('before fails', () => {
  before(raise);
  before(noting('second before'));
  after(noting('after all the same'));
  it('a', noting('a'));
  describe('inside', () => {
    after(noting('inner after'));
    it('b', noting('b'));
  });
});
describe('beforeEach fails', () => {
  beforeEach(raise);
  afterEach(noting('afterEach all the same'));
  describe('inside', () => {
    afterEach(noting('inner afterEach'));
    after(noting('inner after'));
    it('c', noting('c'));
  });
  describe('beside', () => {
    before(noting('before beside'));
    it('d', noting('d'));
  });
});
describe('outer', () => {
  afterEach(noting('outer afterEach'));
  describe('afterEach fails', () => {
    afterEach(raise);
    afterEach(noting('second afterEach'));
    it('e', noting('e'));
    it('f', noting('f'));
  });
  describe('goes on', () => {
    it('g', noting('g'));
  });
});
describe('bails', function () {
  this.bail(true);
  it('h', noting('h'));
});
