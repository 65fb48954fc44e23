import { describe, test } from 'vitest';
import { note, sleep } from '../support.cjs';

let live = 0;
let peak = 0;
async function work() {
  peak = Math.max(peak, ++live);
  await sleep(20);
  live--;
}
function notePeak() {
  note(`peak ${peak}`);
  peak = 0;
}

test.concurrent.each([1, 2, 3])('early %i', work);
test('ends the group', notePeak);
describe.concurrent('both', () => {
  describe('a', () => test.each([1, 2, 3, 4])('a%i', work));
  describe('b', () => test.each([1, 2, 3, 4])('b%i', work));
});
test('follows the suites', notePeak);
test.concurrent.for([1, 2])('counts its own assertions %i', async (count, { expect }) => {
  expect.assertions(count);
  for (let made = 0; made < count; made++) expect(await sleep(5)).toBeUndefined();
});
