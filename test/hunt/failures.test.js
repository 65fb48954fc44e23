// What `hunt` takes for a failure, and how it follows up several.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { hunt } from './support.js';

const huntIn = (source, flags = []) => hunt(flags, ['node', 'a.js'], { cwd: temporaryFolder({ 'a.js': source }) });

describe('under hunt', { concurrency: true }, () => {
  test('a hang is a failure', async () => {
    const source = `let isLate = false;
const limit = setTimeout(() => { isLate = true; }, 300);
require('fs').stat('.', () => (isLate ? setInterval(() => {}, 1000) : clearTimeout(limit)));`;
    const { findings } = await huntIn(source, ['--max-runs', '7']);
    assert.equal(findings[0].message, 'The command hangs.');
  });

  test("added delay does not count against the runner's time limit", async () => {
    const { findings, places, exitCode } = await huntIn(`const { test } = require('node:test');
test('has a limit', { timeout: 600 }, async () => {
  const background = setTimeout(() => {}, 900);
  await require('fs/promises').stat('.');
  clearTimeout(background);
});`);
    assert.ok(places > 0);
    assert.deepEqual({ findings, exitCode }, { findings: [], exitCode: 0 });
  });

  test('a command that fails every other time is found with no delay', async () => {
    const { findings, exitCode } = await huntIn(`const fs = require('fs');
fs.appendFileSync('count', '.');
process.exit(fs.statSync('count').size % 2);`);
    assert.equal(exitCode, 1);
    assert.deepEqual([findings[0].delay, findings[0].replays], [0, 5]);
  });

  test('the failures of several tests are narrowed and replayed in the same runs', async () => {
    const titles = ['red', 'green', 'blue', 'black'];
    const tests = titles.map(
      (title) => `test('${title}', async () => {
  const slow = sleep(40, 'slow');
  const quick = sleep(1, 'quick');
  const first = await Promise.race([slow, quick]);
  await Promise.all([slow, quick]);
  assert.equal(first, 'quick');
});`,
    );
    const { findings, runs } = await huntIn(`const assert = require('node:assert');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
${tests.join('\n')}`);
    assert.deepEqual(findings.map(({ test }) => test).sort(), titles.toSorted());
    for (const { replays, replaysRun } of findings) assert.ok(replays >= 9 && replaysRun === 10);
    assert.equal(new Set(findings.map(({ schedule }) => schedule)).size, titles.length);
    assert.ok(runs < 10 * titles.length, `it took ${runs} runs`);
  });
});
