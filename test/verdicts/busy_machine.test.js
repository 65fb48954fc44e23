// What happens to phaseloop's processes from outside must not turn into a verdict on the script.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporaryFolder } from '../support/files.js';
import { binary } from '../support/phaseloop.js';

const cwd = temporaryFolder({
  'work.js': `const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));\nconsole.log(fib(27));`,
  'endless.js': 'for (;;) Math.sqrt(2);',
  'endless.test.js': `require('node:test').test('spins', () => { for (;;) Math.sqrt(2); });`,
});
const unlimited = ['--max-seconds', '170', '--max-operations', '1000000000000', '--timeout', '170'];

/** Calls `disturb` with phaseloop's process group and its first worker, as soon as there is one. */
async function disturbed(args, disturb) {
  const child = spawn(binary, args, { cwd, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = Promise.all([text(child.stdout), once(child, 'close')]);
  let worker = 0;
  while (!worker && child.exitCode === null) {
    worker = Number.parseInt(readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, 'utf8'), 10);
    if (!worker) await sleep(1);
  }
  if (worker) await disturb(-child.pid, worker);
  const [stdout, [exitCode]] = await ended;
  return { stdout, exitCode };
}

describe('from outside', { concurrency: 2, skip: process.platform !== 'linux' }, () => {
  test('a pause longer than the time limit changes nothing', async () => {
    const args = ['races', '--check', '--max-seconds', '2', '--timeout', '170', '--expect', '196418', 'work.js'];
    const { stdout, exitCode } = await disturbed(args, async (group) => {
      process.kill(group, 'SIGSTOP');
      await sleep(4200);
      process.kill(group, 'SIGCONT');
    });
    assert.match(stdout, /^Always/);
    assert.equal(exitCode, 0);
  });

  test('a test file whose first run is killed is undecided', async () => {
    const args = ['races', '--check', '--json', ...unlimited, 'endless.test.js'];
    const { stdout, exitCode } = await disturbed(args, (_, worker) => process.kill(worker, 'SIGKILL'));
    const { tests, complete, gaps } = JSON.parse(stdout);
    assert.deepEqual([tests, complete, gaps[0].kind, exitCode], [[], false, 'crashed', 3]);
  });

  test('Ctrl-C leaves a comparison undecided', async () => {
    const args = ['compare', '--check', ...unlimited, 'endless.js'];
    const { stdout, exitCode } = await disturbed(args, (group) => process.kill(group, 'SIGINT'));
    assert.doesNotMatch(stdout, /runs the same/);
    assert.equal(exitCode, 3);
  });
});
