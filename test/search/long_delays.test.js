import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { inFolder, outputs } from './scripts.js';

const waitsForStat = (ending) => `let ready = false;
require('fs').stat('.', () => { ready = true; });
setTimeout(() => { ${ending} }, 40);`;

const sleepingTest = (name, ms) => `test('${name}', async () => {
  let ready = false;
  fs.stat('.', () => { ready = true; });
  await new Promise((resolve) => setTimeout(resolve, ${ms}));
  assert.ok(ready);
});`;

const { json, text } = inFolder({
  'fails.js': waitsForStat('if (!ready) process.exit(1);'),
  'hangs.js': waitsForStat(`if (!ready) require('net').createServer().listen(0);`),
  'differs.js': waitsForStat('console.log(ready);'),
  'node_modules/store/index.js': `const fs = require('fs');
    exports.load = (done) => fs.stat('.', () =>
      fs.stat('..', done));`,
  'package.js': `let ready = false;
    require('store').load(() => { ready = true; });
    setTimeout(() => process.exit(ready ? 0 : 1), 40);`,
  'ranks.test.js': `const { test } = require('node:test'), assert = require('node:assert'), fs = require('fs');
    test('sound', () => {});
    ${sleepingTest('far', 300)}
    ${sleepingTest('nearer', 100)}
    ${sleepingTest('near', 3)}`,
});

describe('one long delay in a script', { concurrency: 2 }, () => {
  test('lists a failure with its racing lines and smallest delay', async () => {
    const { orders, complete } = await json('races', 'fails.js');
    assert.deepEqual([complete, orders.map(({ exitCode }) => exitCode)], [true, [0, 1]]);
    const { racing, delay, schedule } = orders[1];
    assert.deepEqual(racing, ['the timer at fails.js:3', 'the fs.stat at fails.js:2']);
    assert.equal((await text('run', '--schedule', schedule, 'fails.js')).exitCode, 1);
    assert.equal((await text('races', '--check', 'fails.js')).exitCode, 1);
    assert.equal((await text('races', '--check', '--stretch', `${delay - 1}`, 'fails.js')).exitCode, 0);
  });

  test('lists a hang', async () => {
    const { orders } = await json('races', 'hangs.js');
    assert.equal(orders[1].stoppedBy, 'waits-forever');
    assert.equal((await text('races', '--check', 'hangs.js')).exitCode, 1);
  });

  test('gives one line to another output, with the flag that shows it', async () => {
    const { words, exitCode } = await text('races', '--check', 'differs.js');
    const [, delay] = words.match(/has one order.*A delay of (\d+) ms changes the output; --jitter \1 /);
    assert.equal(exitCode, 0);
    assert.deepEqual(outputs(await json('races', '--jitter', delay, 'differs.js')), ['false', 'true']);
    assert.deepEqual(outputs(await json('races', '--jitter', `${delay - 1}`, 'differs.js')), ['true']);
  });

  test("names the package's line and the user's", async () => {
    const { orders } = await json('races', 'package.js');
    assert.match(orders[1].racing[1], /at node_modules\/store\/index\.js:[23] \(called from package\.js:2\)$/);
  });
});

test('findings come in order of delay, and those that need a long stall are folded', async () => {
  const { words } = await text('races', 'ranks.test.js');
  assert.match(words, /flaky near .*Replay: .*stable sound Failing only after a stall .* nearer \(\d+ ms\) flaky far/);
  assert.equal(words.match(/Replay:/g).length, 1);
  assert.equal((await text('races', '--all', 'ranks.test.js')).words.match(/Replay:/g).length, 3);
});
