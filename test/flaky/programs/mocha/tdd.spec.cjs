const { noting } = require('../support.cjs');

suite('sum', () => {
  suiteSetup(noting('suiteSetup'));
  setup(noting('setup'));
  teardown(noting('teardown'));
  suiteTeardown(noting('suiteTeardown'));
  test('adds', noting('adds'));
  test.skip('waits', noting('waits'));
});
