const { noting, raise } = require('../support.cjs');

describe('beforeAll fails', () => {
  beforeAll(raise);
  beforeAll(noting('second beforeAll'));
  beforeEach(noting('beforeEach'));
  afterEach(noting('afterEach'));
  afterAll(noting('afterAll'));
  test('a', noting('a'));
  test.skip('b', noting('b'));
});
describe('beforeEach fails', () => {
  beforeEach(raise);
  beforeEach(noting('second beforeEach'));
  afterEach(raise);
  afterEach(noting('second afterEach'));
  test('c', noting('c'));
  test('d', noting('d'));
});
describe('afterAll fails', () => {
  afterAll(raise);
  afterAll(noting('second afterAll'));
  test('e', noting('e'));
});
