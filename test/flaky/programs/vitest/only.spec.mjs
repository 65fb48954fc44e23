import { beforeAll, describe, test } from 'vitest';
import { noting } from '../support.cjs';

describe('a', () => {
  beforeAll(noting('beforeAll of a'));
  test('left out', noting('left out'));
});
describe.only('b', () => {
  test('whole suite', noting('whole suite'));
  test.skipIf(true)('skipped', noting('skipped'));
  test('to do');
});
describe.only('c', () => {
  test('unmarked', noting('unmarked'));
  describe('inside', () => test.only('marked', noting('marked')));
});
