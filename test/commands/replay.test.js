// What a token keeps giving when the script or phaseloop has changed.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson, sanitized } from '../support/phaseloop.js';

const unhurried = ['--max-seconds', '150'];
const replay = (token, code, command = 'run') => phaseloop([command, ...unhurried, '--schedule', token, '-e', code]);

describe('a token outlives', { concurrency: true }, () => {
  const script = ({ start = '', inTimer = '', end = '' } = {}) => `const log = (text) => console.log(text);
    ${start}
    setTimeout(() => { ${inTimer} log('early'); }, 1);
    require('fs').stat('.', () => log('stat'));
    setImmediate(() => log('immediate'));
    setTimeout(() => log('late'), 3);
    ${end}`;
  const found = phaseloopJson(['races', '--max-runs', '200', '-e', script()]);
  const withoutAdded = (text) => text.replace(/^.*added.*\n/gm, '');

  for (const [what, added] of Object.entries({
    'a line that is now the first to print': { end: "console.log('added');" },
    'a call of its own logging function': { end: "log('added');" },
    'a line in a callback': { inTimer: "process.stdout.write('added\\n');" },
    'an object and a time': { end: 'console.log({ added: new Date().toLocaleTimeString() });' },
    'several lines': { start: "log('added');", inTimer: "log('added');", end: "console.log(['added']);" },
  })) {
    test(what, async () => {
      const { orders } = await found;
      assert.ok(orders.length >= 5);
      for (const { schedule, stdout } of orders) {
        const again = await replay(schedule, script(added));
        assert.match(again.stdout, /added/);
        assert.deepEqual([withoutAdded(again.stdout), again.stderr], [stdout, ''], schedule);
      }
    });
  }

  test('a line under explain, which still names the lines of the callbacks', async () => {
    for (const { schedule, stdout } of (await found).orders) {
      const code = script({ end: "console.log('added');" });
      const trace = await phaseloopJson(['explain', ...unhurried, '--schedule', schedule, '-e', code]);
      assert.deepEqual(
        [trace.steps.map((step) => step.stdout).join(''), trace.schedule, trace.notices],
        [`added\n${stdout}`, schedule, []],
      );
    }
  });

  test('no change that takes its order away', async () => {
    const [{ schedule }] = (await found).orders;
    const { stderr } = await replay(schedule, script({ end: "log('added'); setImmediate(() => {});" }));
    assert.match(stderr, /the callbacks ran in another order/);
  });
});

describe('a token of the first cost table replays with that table', { concurrency: true }, () => {
  const parsing = `const text = JSON.stringify(Array(5e5).fill(0));
    setTimeout(() => console.log('long'), 10); JSON.parse(text); setTimeout(() => console.log('short'), 1);`;

  for (const [host, token] of [
    ['node24', 'v1c1-node24-0-1aaz40v'],
    ['chromium', 'v1c1-chromium-0-530k0io'],
  ]) {
    test(host, async () => {
      const { stdout, stderr } = await replay(token, parsing);
      assert.deepEqual([stdout, stderr], ['short\nlong\n', '']);
      assert.equal((await phaseloopJson(['explain', '--schedule', token, '-e', parsing])).schedule, token);
      assert.equal(
        (await phaseloop(['run', '--clock', 'virtual', '--host', host, '-e', parsing])).stdout,
        'long\nshort\n',
      );
    });
  }
});

describe('a token of release 0.1.0 replays hundreds of file calls beside a timer', { concurrency: true }, () => {
  // The order turns on the call in which each batch of operations is charged.
  const source = `const fs = require('fs');
    let count = 0;
    const timer = setInterval(() => console.log(count), 2);
    (function next() {
      if (++count > 60) return clearInterval(timer);
      fs.stat(__filename, () => fs.readFileSync(__filename) && fs.readFile(__filename, 'utf8', next));
    })();`;

  for (const [token, counts] of [
    ['v1c1-node20-0-ges0zeq', '2 2 6 11 16 22 27 32 37 42 48 53 58'],
    ['v1c1-node24-0-nihclih', '4 4 9 14 20 26 32 38 43 49 55'],
    ['v1c1-node24-r7p1-dsl20wf', '2 2 6 12 18 24 29 35 41 47 53 58'],
    ['v1c1-node26-r2p1-rb7j1ck', '1 2 9 19 30 40 50 60'],
  ]) {
    test(token, { skip: sanitized && 'fitting an old token has a time limit' }, async () => {
      const cwd = temporaryFolder({ 'main.js': source });
      const { stdout, stderr } = await phaseloop(['run', ...unhurried, '--schedule', token, 'main.js'], { cwd });
      assert.deepEqual([stdout.trim().replaceAll('\n', ' '), stderr], [counts, '']);
    });
  }
});
