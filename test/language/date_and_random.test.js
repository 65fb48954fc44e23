import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/phaseloop.js';
import { assertLikeNode } from './like_node.js';

test('Date takes every form of call', () =>
  assertLikeNode(
    {
      'main.js': `class Later extends Date {}
        for (const Class of [Date, Later]) {
          const dates = [[1.9], [9e15], [undefined], ['2020-01-02'], [new Date(5)], [2020, 1]].map((a) => new Class(...a));
          console.log(dates.map(Number), [...dates, new Class()].every((date) => date.constructor === Class));
        }
        console.log(Date.length, Date.name, Date.UTC(2020), Date.parse('2020'), typeof Date(1), Object.keys(Date));
        console.log(Math.abs(Date.now() - ${Date.now()}) < 3_600_000);`,
    },
    ['main.js'],
  ));

test('every form of Date reads the virtual clock', async () => {
  const source = `const start = Date.now();
    const minutesTo = (time) => Math.round((time - start) / 60000);
    setTimeout(() => console.log([new Date(), new (class extends Date {})(), Date.parse(Date())].map(minutesTo)), 6e5);`;
  assert.equal((await runScript(source, { args: ['--clock', 'virtual'] })).stdout, '[ 10, 10, 10 ]\n');
});

test('Math.random repeats on the virtual clock only', async () => {
  const draw = async (clock) => (await runScript('console.log(Math.random())', { args: ['--clock', clock] })).stdout;
  assert.equal(await draw('virtual'), '0.42742392752041525\n');
  assert.notEqual(await draw('real'), await draw('real'));
});
