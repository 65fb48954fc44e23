import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson } from '../support/phaseloop.js';

const mixed = `const assert = require('assert'), fs = require('fs');
it('is stable', () => {});
it('sleeps <&> hopes', (done) => {
  let found = false;
  fs.stat(__filename, () => { found = true; });
  setTimeout(() => { assert.ok(found); done(); }, 80);
});
it('always fails', () => assert.fail('broken'));
it.skip('is skipped', () => {});
`;
const polling = `const fs = require('fs');
it('polls', async () => {
  let found = false;
  fs.stat(__filename, () => { found = true; });
  for (let tries = 0; !found; tries++) {
    if (tries === 50) throw new Error('gave up');
    await new Promise((done) => setTimeout(done, 10));
  }
});
`;
const cwd = temporaryFolder({
  'test/mixed.test.js': mixed,
  'test/deep/polling.test.js': polling,
  'test/helper.js': 'throw new Error("not a test");',
  'test/node_modules/other.test.js': mixed,
});
const races = (...args) => ['races', '--max-seconds', '170', ...args];

describe('races on test files', { concurrency: 2 }, () => {
  test('gives each test a verdict, and the smallest delay that outlasts a sleep', async () => {
    const { tests, orders } = await phaseloopJson(races('test/mixed.test.js'), { cwd });
    assert.deepEqual(
      tests.map(({ status }) => status),
      ['stable', 'flaky', 'failing', 'skipped'],
    );
    assert.ok(tests[1].delay >= 78 && tests[1].delay <= 81, `${tests[1].delay}`);
    assert.equal(tests[1].at, 'test/mixed.test.js:6');
    assert.deepEqual(tests[1].racing, ['the timer at test/mixed.test.js:6', 'the fs.stat at test/mixed.test.js:5']);
    assert.equal(orders.length, 2);
  });

  test('--stretch bounds that delay, and --grep picks the tests', async () => {
    const { tests } = await phaseloopJson(races('--stretch', '50', '--grep', 'sl.eps', 'test/mixed.test.js'), { cwd });
    assert.deepEqual(
      tests.map(({ name, status }) => [name, status]),
      [['sleeps <&> hopes', 'stable']],
    );
  });

  test('a test that polls for its condition is stable', async () => {
    const { exitCode, stdout } = await phaseloop(races('--check', 'test/deep'), { cwd });
    assert.equal(exitCode, 0, stdout);
  });

  test('a folder gives its test files alone, with JUnit XML and an exit code for CI', async () => {
    const { stdout, exitCode } = await phaseloop(races('--check', '--junit', 'junit.xml', 'test'), { cwd });
    assert.equal(exitCode, 1);
    assert.match(stdout, /2 files: 1 flaky, 1 failing, 2 stable, 1 skipped\.\n$/);
    const xml = readFileSync(join(cwd, 'junit.xml'), 'utf8');
    assert.match(xml, /<testsuites name="phaseloop" tests="5" failures="2" skipped="1">/);
    assert.match(xml, /name="sleeps &#60;&#38;&#62; hopes"><failure type="flaky".*Replay: phaseloop run --schedule/);
  });

  test('the work for a long suite is the sum over its tests', async () => {
    const racyTest = `it('races', (done) => { setTimeout(done); setImmediate(() => {}); });\n`;
    const runs = async (count) => (await phaseloopJson(races('-e', racyTest.repeat(count)))).runs;
    assert.ok((await runs(20)) <= 11 * (await runs(2)));
  });

  test('a bad --grep and a folder without tests are named', async () => {
    assert.match((await phaseloop(races('--grep', '(', 'test'), { cwd })).stderr, /not a regular expression/);
    const empty = await phaseloop(races(temporaryFolder({ 'a.txt': '' })));
    assert.equal(empty.exitCode, 2);
    assert.match(empty.stderr, /no test file/);
  });
});
