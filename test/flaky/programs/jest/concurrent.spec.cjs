const { note, noting, sleep } = require('../support.cjs');

let live = 0;
let peak = 0;
beforeEach(() => note(`beforeEach with ${live} running`));
test('first', noting('first'));
test.concurrent.each([1, 2, 3, 4])('early %i', work);
test('between', () => note(`between, after a peak of ${peak}`));
test.concurrent.each([1, 2, 3, 4])('late %i', work);

async function work() {
  peak = Math.max(peak, ++live);
  await sleep(20);
  live--;
}
