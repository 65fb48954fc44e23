const { note, noting } = require('../support.cjs');

describe('outer', () => {
  before(() => void setImmediate(noting('immediate of first before')));
  before(noting('second before'));
  beforeEach(noting('outer beforeEach'));
  afterEach(noting('outer afterEach'));
  after(noting('outer after'));
  describe('inner', () => {
    before(noting('inner before'));
    beforeEach(() => {
      note('inner beforeEach');
      process.nextTick(noting('tick of beforeEach'));
    });
    afterEach(noting('inner afterEach'));
    after(noting('inner after'));
    it('is declared first', noting('first declared'));
  });
  it('counts turns', () => {
    const turn = (left) => left > 0 && setImmediate(() => [note(`${left} turns left`), turn(left - 1)]);
    turn(12);
  });
  it('goes on after done', (done) => {
    done();
    note('after done');
  });
});
