import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { inFolder, outputs } from './scripts.js';

const { json, text } = inFolder({
  'same.js': 'const first = Date.now();\nconsole.log(first === Date.now());',
  'exact.js': 'const first = Date.now();\nconsole.log(["none", "one", "two"][Date.now() - first] ?? "more");',
  'ids.js': 'console.log(new Set([Date.now(), Date.now(), Date.now()]).size);',
  'budget.js': `const start = performance.now();
    setTimeout(() => console.log(performance.now() - start < 5 ? 'within' : 'over'), 4);`,
  'took.js': `const start = Date.now();
    console.time('all');
    setTimeout(() => { console.log('took', Date.now() - start, 'ms', new Date()); console.timeEnd('all'); }, 100);`,
  'took_plainly.js': `const start = Date.now(); setTimeout(() => console.log('took', Date.now() - start, 'ms'), 100);`,
  'bare_numbers.js': `const start = Date.now();
    setTimeout(() => console.log(1));
    setImmediate(() => console.log(2));
    setTimeout(() => console.log(Date.now() - start), 100);`,
  'clock.test.js': `const { test } = require('node:test'), assert = require('node:assert');
    const slept = async () => {
      const start = performance.now();
      await new Promise((resolve) => setTimeout(resolve, 20));
      return performance.now() - start;
    };
    test('at least 20', async () => assert.ok(await slept() >= 20));
    test('at least 19', async () => assert.ok(await slept() >= 19));
    test('under 30', async () => assert.ok(await slept() < 30));`,
  'delays.js': `for (const name of 'ab')\n  setTimeout(() => console.log(name), Math.random() * 1000);`,
  'bytes.js': `console.log(require('crypto').randomBytes(1)[0] % 2);`,
  'rare.js': 'console.log([1, 2, 3].some(() => Math.random() < 0.001));',
  'unused.js': `Math.random(); console.log('same');`,
});

async function assertReplays(file, { orders }, ...flags) {
  for (const { schedule, stdout } of orders) {
    const again = await text('run', ...flags, '--schedule', schedule, file);
    assert.deepEqual([again.stdout, again.stderr], [stdout, '']);
  }
}

describe('a look at the clock is a race point', { concurrency: 2 }, () => {
  const cases = [
    ['same.js', ['false', 'true']],
    ['exact.js', ['more', 'none', 'one', 'two']],
    ['ids.js', ['1', '2', '3']],
    ['budget.js', ['over', 'within'], '--host=chromium'],
  ];
  for (const [file, expected, ...flags] of cases) {
    test(file, async () => {
      const result = await json('races', ...flags, file);
      assert.deepEqual([result.complete, outputs(result)], [true, expected]);
      await assertReplays(file, result, ...flags);
    });
  }

  test('within the bounds', async () => {
    assert.deepEqual(outputs(await json('races', '--delays', '0', 'same.js')), ['true']);
    assert.deepEqual(outputs(await json('races', '--jitter', '1', 'ids.js')), ['1', '2']);
  });

  test('whose cause names its line', async () => {
    assert.match((await text('races', 'same.js')).words, /1 ms more than usual passed before .* clock at same\.js:2/);
  });

  test('in a test, where a timer can end early, but by less than a millisecond', async () => {
    const { tests } = await json('races', 'clock.test.js');
    assert.deepEqual(
      tests.map(({ status }) => status),
      ['flaky', 'stable', 'flaky'],
    );
    assert.equal(tests[0].delay, 0);
    assert.ok([9, 10].includes(tests[2].delay), `${tests[2].delay}`);
  });
});

describe('a printed time', { concurrency: 2 }, () => {
  test('makes no further order', async () => {
    const { orders, complete, stretch } = await json('races', 'took.js');
    assert.deepEqual([orders.length, complete, stretch.changesOutputAt], [1, true, null]);
  });

  test('hides no race between other numbers', async () => {
    const found = outputs(await json('races', 'bare_numbers.js'));
    assert.deepEqual(
      found.map((output) => output.slice(0, 3)),
      ['1 2', '2 1'],
    );
  });

  test('fits any number in --expect, and on another host', async () => {
    assert.match((await text('races', '--expect', 'took 103 ms', 'took_plainly.js')).words, /^Always\..*any number/);
    assert.match((await text('races', '--expect', 'took long ms', 'took_plainly.js')).words, /^Never\./);
    assert.equal((await json('compare', 'took_plainly.js')).same, true);
  });
});

describe('random numbers', { concurrency: 2 }, () => {
  const cases = { 'delays.js': ['a b', 'b a'], 'bytes.js': ['0', '1'], 'rare.js': ['false', 'true'] };
  for (const [file, expected] of Object.entries(cases)) {
    test(`are tried with several seeds, which the token carries: ${file}`, async () => {
      const result = await json('races', file);
      assert.deepEqual([result.complete, outputs(result)], [false, expected]);
      await assertReplays(file, result);
    });
  }

  test('are a gap, with their line, if they change the outcome', async () => {
    const { gaps } = await json('races', 'delays.js');
    assert.deepEqual(
      gaps.map(({ kind, at }) => [kind, at]),
      [['random', 'delays.js:2']],
    );
    assert.match((await text('races', '--expect', 'a', 'delays.js')).words, /^Unknown\..*sample/);
  });

  test('are called a sample even if they change nothing', async () => {
    const { words, exitCode } = await text('races', '--check', 'unused.js');
    assert.match(words, /is complete.*17 seeds.*sample/);
    assert.equal(exitCode, 0);
  });
});
