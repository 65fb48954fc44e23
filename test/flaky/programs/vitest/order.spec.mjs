import { afterAll, afterEach, beforeAll, beforeEach, describe, onTestFailed, onTestFinished, test } from 'vitest';
import { note, noting, raise, sleep } from '../support.cjs';

beforeAll(() => noting('clean-up of beforeAll'));
afterAll(noting('afterAll 1'));
afterAll(noting('afterAll 2'));
afterEach(noting('outer afterEach'));
describe('outer', async () => {
  describe('inner', () => {
    note('declaring inner');
    beforeEach(() => noting('clean-up 1'));
    beforeEach(() => noting('clean-up 2'));
    afterEach(noting('inner afterEach 1'));
    afterEach(noting('inner afterEach 2'));
    test('fails', () => {
      onTestFailed(noting('failed'));
      onTestFinished(noting('finished 1'));
      onTestFinished(noting('finished 2'));
      process.nextTick(noting('tick'));
      raise();
    });
  });
  await sleep(5);
  note('declaring outer');
  test('waits', () => sleep(5).then(noting('waited')));
});
await sleep(5);
note('top level');
