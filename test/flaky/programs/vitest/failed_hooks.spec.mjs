import { afterAll, afterEach, beforeAll, beforeEach, describe, test } from 'vitest';
import { noting, raise } from '../support.cjs';

describe('beforeAll fails', () => {
  beforeAll(raise);
  beforeAll(noting('second beforeAll'));
  afterEach(noting('afterEach'));
  afterAll(noting('afterAll'));
  test('a', noting('a'));
});
describe('beforeEach fails', () => {
  beforeEach(() => noting('clean-up'));
  beforeEach(raise);
  afterEach(noting('afterEach'));
  test('b', noting('b'));
});
describe('afterEach fails', () => {
  beforeEach(() => noting('lost clean-up'));
  afterEach(noting('lost afterEach'));
  afterEach(raise);
  test('c', noting('c'));
});
