const { note, noting, raise, sleep } = require('../support.cjs');

describe('outer', function () {
  this.timeout('3s');
  before(function () {
    this.shared = 'shared';
  });
  afterEach(function () {
    note(`${this.currentTest.fullTitle()}: ${this.currentTest.state} ${this.currentTest.err?.message}`);
  });
  it('fails', raise);
  it('skips', function () {
    this.skip();
  });
  it('skips later', function (_done) {
    setImmediate(() => this.skip());
  });
  it('skips in a promise', async function () {
    await sleep(1);
    this.skip();
  });
  it('has no function');
  describe('inner', () => {
    it('inherits', function () {
      note(`${this.shared} ${this.timeout()} ${this.test.title} ${this.test.parent.title}`);
    });
  });
  describe('before skips', () => {
    before(function () {
      this.skip();
    });
    after(noting('after'));
    it('a', noting('a'));
    describe('deeper', () => {
      before(noting('deeper before'));
      it('b', noting('b'));
    });
  });
  describe('beforeEach skips once', () => {
    beforeEach(function () {
      if (this.currentTest.title === 'c') this.skip();
    });
    it('c', noting('c'));
    it('d', noting('d'));
  });
  describe.skip('skipped', () => {
    before(noting('skipped before'));
    it('e', noting('e'));
  });
});
