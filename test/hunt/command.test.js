// The contract of `hunt`: its report, tokens, exit codes and the processes that it starts.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporaryFolder } from '../support/files.js';
import { binary, phaseloop } from '../support/phaseloop.js';
import { hunt, runHunt } from './support.js';

const imports = `const assert = require('node:assert');
const fs = require('node:fs/promises');
const { test } = require('node:test');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
`;
const flakyTest = `test('looks in time', async () => {
  const look = fs.stat('.');
  assert.ok(await Promise.race([look, sleep(300)]), 'too late');
});
`;
const testCommand = ['node', 'a.test.js'];

describe('a flaky test', { concurrency: 3 }, () => {
  const cwd = temporaryFolder({ 'a.test.js': imports + flakyTest });
  let report;
  let token;
  before(async () => {
    report = await runHunt(['--jobs', '3', '--junit', 'out.xml'], testCommand, { cwd });
    token = report.stdout.match(/--schedule (\S+)/)?.[1];
  });

  test('is reported with its message, racing lines, delay and replays', () => {
    assert.equal(report.exitCode, 1);
    assert.match(report.stderr, /really runs/);
    const text = report.stdout.replace(/\s+/g, ' ');
    assert.match(text, /1 failure was found\. (\d+) of \1 places were tried/);
    assert.match(text, /flaky looks in time AssertionError.*too late/);
    assert.match(text, /the timer at a.test.js:4 \(called from a.test.js:7\) comes before the fs.stat at a.test.js:6/);
    assert.match(text, /Delay: \d+ ms is the smallest/);
    assert.match(text, /Replays: (9|10) of 10 failed/);
    assert.match(text, /Replay: phaseloop hunt --schedule \S+ -- node a.test.js/);
    assert.doesNotMatch(text, /stable/);
  });

  test('is a failure in the JUnit file', () => {
    assert.match(readFileSync(join(cwd, 'out.xml'), 'utf8'), /name="looks in time"[\s\S]*<failure[^>]*type="flaky"/);
  });

  test('fails under its token in another folder, below a new test', async () => {
    const added = `test('new', async () => {\n  const look = fs.stat('.');\n  await look;\n});\n`;
    const moved = temporaryFolder({ 'a.test.js': imports + added + flakyTest });
    const { stdout, exitCode } = await runHunt(['--schedule', token], ['node', '--test', 'a.test.js'], { cwd: moved });
    assert.equal(exitCode, 1);
    assert.match(stdout, /✔ new[\s\S]*✖ looks in time[\s\S]*too late/);
  });

  test('fails under its token with the inspector open', async () => {
    const { exitCode } = await runHunt(['--schedule', token], ['node', '--inspect=127.0.0.1:0', 'a.test.js'], { cwd });
    assert.equal(exitCode, 1);
  });

  test("is reached through a script that sets its own NODE_OPTIONS, and keeps the user's", async () => {
    const command = ['sh', '-c', 'node -p process.title; NODE_OPTIONS=--no-warnings node a.test.js'];
    const env = { NODE_OPTIONS: '--title=mine' };
    const { stdout, exitCode } = await runHunt(['--schedule', token], command, { cwd, env });
    assert.match(stdout, /^mine\n/);
    assert.equal(exitCode, 1);
  });

  test('has a token that says when its place is gone, and passes on the exit code', async () => {
    const { stderr, exitCode } = await runHunt(['--schedule', token], ['node', '-e', 'process.exit(7)']);
    assert.match(stderr, /never came to this schedule's place/);
    assert.equal(exitCode, 7);
  });

  test('has a token that is refused when cut short', async () => {
    const { stderr, exitCode } = await runHunt(['--schedule', token.slice(0, -1)], testCommand, { cwd });
    assert.match(stderr, /damaged or cut short/);
    assert.equal(exitCode, 2);
  });

  test('is not found with a --stretch below its delay', async () => {
    const { findings, exitCode } = await hunt(['--stretch', '20'], testCommand, { cwd });
    assert.deepEqual({ findings, exitCode }, { findings: [], exitCode: 0 });
  });

  test('is left undecided by --max-runs', async () => {
    const { runs, places, tried, stoppedBy, exitCode } = await hunt(['--max-runs', '2'], testCommand, { cwd });
    assert.ok(places > 0);
    assert.deepEqual({ runs, tried, exitCode }, { runs: 2, tried: 0, exitCode: 3 });
    assert.ok(stoppedBy);
  });
});

describe('exit code 2', () => {
  const refusals = {
    'cannot start': [['no-such-program'], /cannot start no-such-program/],
    'starts no Node': [['true'], /starts no Node/],
    'always fails': [['node', '-e', 'throw new Error("broken")'], /fails with no delay[\s\S]*Error: broken/],
    'is missing': [[], /after --/],
  };
  for (const [name, [command, message]] of Object.entries(refusals)) {
    test(`is for a command that ${name}`, async () => {
      const { stderr, exitCode } = await runHunt([], command);
      assert.match(stderr, message);
      assert.equal(exitCode, 2);
    });
  }

  test('is for a --junit that names a test, before anything runs', async () => {
    const cwd = temporaryFolder({ 'a.js': `require('fs').writeFileSync('ran', '')` });
    const { stderr, exitCode } = await runHunt(['--junit', 'a.js'], ['node', 'a.js'], { cwd });
    assert.match(stderr, /will not write over a.js/);
    assert.deepEqual([exitCode, existsSync(join(cwd, 'ran'))], [2, false]);
  });
});

test('Ctrl-C ends even a process that has left its group', async () => {
  const cwd = temporaryFolder({
    'a.js': `const { pid } = require('child_process').spawn('sleep', ['100'], { detached: true });
      require('fs').writeFileSync('new', JSON.stringify([pid, process.pid]));
      require('fs').renameSync('new', 'pids');`,
  });
  const child = spawn(binary, ['hunt', '--timeout', '170', '--', 'node', 'a.js'], { cwd, stdio: 'ignore' });
  const closed = once(child, 'close');
  while (!existsSync(join(cwd, 'pids')) && child.exitCode === null) await sleep(20);
  child.kill('SIGINT');
  assert.deepEqual(await closed, [3, null]);
  for (const pid of JSON.parse(readFileSync(join(cwd, 'pids'), 'utf8'))) assert.ok(!existsSync(`/proc/${pid}`));
});

describe('races points to hunt', () => {
  const mocked = `import { test, vi } from 'vitest';\nvi.mock('./b');\ntest('one', () => {});`;
  const globals = `it('one', () => require('child_process').fork('b.js'));`;
  const script = (test, more) => JSON.stringify({ scripts: { test, ...more } });
  const projects = [
    ['{}', mocked, 'npx vitest run test/a.test.js'],
    [script('vitest run'), mocked, 'npm test -- test/a.test.js'],
    [script('eslint . && TZ=UTC mocha --exit test/'), globals, 'env TZ=UTC npx mocha --exit test/a.test.js'],
    [script('npm run lint && npm run unit', { unit: 'jest' }), globals, 'npm run unit -- test/a.test.js'],
    [script('make check'), globals, 'npm test'],
    ['{}', `require('child_process').fork('b.js');`, 'node test/a.test.js'],
  ];
  for (const [manifest, source, command] of projects) {
    test(`with ${command}`, async () => {
      const cwd = temporaryFolder({ 'package.json': manifest, 'test/a.test.js': source });
      const { stdout } = await phaseloop(['races', 'test/a.test.js'], { cwd });
      assert.equal(stdout.trimEnd().split('\n').at(-1).trim(), `phaseloop hunt -- ${command}`);
    });
  }

  test('only when it declines a file, and so does verify with its token', async () => {
    const cwd = temporaryFolder({ 'a.test.js': imports + flakyTest });
    const { stdout } = await phaseloop(['races', 'a.test.js'], { cwd });
    assert.doesNotMatch(stdout, /hunt/);
    const token = stdout.match(/--schedule (\S+)/)[1];
    const { stderr, exitCode } = await phaseloop(['verify', '--schedule', token, 'a.test.js'], { cwd });
    assert.match(stderr, /phaseloop hunt -- node --test a.test.js/);
    assert.equal(exitCode, 2);
  });
});
