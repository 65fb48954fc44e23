const { after, describe, it, test } = require('node:test');
const { note, sleep } = require('../support.cjs');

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

describe('two at a time', { concurrency: 2 }, () => {
  for (const name of ['a', 'b', 'c', 'd', 'e']) it(name, work);
  after(notePeak);
});
describe('suites side by side', { concurrency: true }, () => {
  describe('inherits', () => [it('f', work), it('g', work)]);
  describe('declines', { concurrency: false }, () => [it('h', work), it('i', work)]);
  after(notePeak);
});
test('subtests in turn', (t) => Promise.all([t.test('j', work), t.test('k', work)]).then(notePeak));
test('subtests together', { concurrency: 2 }, (t) => Promise.all([t.test('l', work), t.test('m', work)]).then(notePeak));
