import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { firefoxPath } from '../../tools/browser.ts';
import { chromiumPath, needsChromium } from '../support/chromium.js';
import { temporaryFolder } from '../support/files.js';
import { binary, execute, phaseloopJson, runScript, sanitized } from '../support/phaseloop.js';

const RACE = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'));";
const env = { XDG_CACHE_HOME: temporaryFolder() };
const needsShim = { skip: process.platform !== 'linux' && 'the clock shim works on Linux only' };

/** A busy machine must not pass for a hang. */
const patiently = ['--node', process.execPath, '--run-timeout', '120'];

const verify = (source, args, options) =>
  runScript(source, { command: 'verify', args: [...(options?.own ? [] : patiently), ...args], env, ...options });

async function verifyJson(source, args, options) {
  const { stdout, stderr, exitCode } = await verify(source, ['--json', ...args], options);
  assert.notEqual(stdout, '', stderr);
  return { ...JSON.parse(stdout), exitCode };
}

function fromRecording(source, orders) {
  const recording = { orders: orders.map((stdout) => ({ stdout, exitCode: 0, observed: 1 })) };
  const files = { 'runs.json': JSON.stringify(recording) };
  return (args = []) => verify(source, ['--recording', 'runs.json', ...args], { own: true, files });
}

function executable(script) {
  const path = join(temporaryFolder({ program: `#!/bin/sh\n${script}\n` }), 'program');
  chmodSync(path, 0o755);
  return path;
}

describe('steering', { ...needsShim, concurrency: true }, () => {
  const races = {
    'a timeout and an immediate': [RACE, 2],
    'two timers': ["setTimeout(() => console.log('2 ms'), 2); setTimeout(() => console.log('1 ms'), 1);", 2],
    'two pool requests and an immediate': [
      "for (const n of 'ab') require('fs').stat('.', () => console.log(n)); setImmediate(() => console.log('i'));",
      6,
    ],
  };
  for (const [name, [source, count]] of Object.entries(races)) {
    test(`makes real Node print each order of ${name}`, async () => {
      const { orders, exitCode } = await verifyJson(source, ['--runs', '0']);
      assert.deepEqual(
        orders.map(({ predicted, steered }) => ({ predicted, steered })),
        Array(count).fill({ predicted: true, steered: 1 }),
      );
      assert.equal(exitCode, 0);
    });
  }

  test('--schedule gives a command that prints that order without phaseloop', async () => {
    const cwd = temporaryFolder({ "it's a race.js": RACE });
    const { orders } = await phaseloopJson(['races', "it's a race.js"], { cwd });
    for (const { schedule, stdout } of orders) {
      const args = ['verify', ...patiently, '--schedule', schedule, "it's a race.js"];
      const [{ command }] = (await phaseloopJson(args, { cwd, env })).orders;
      assert.equal((await execute('sh', ['-c', command], { cwd })).stdout, stdout);
    }
  });

  const sleepers = {
    'the main thread sleeps': `setTimeout(() => console.log('timeout'), 20);
      setImmediate(() => console.log('immediate'));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);`,
    'a worker uses the pool': `const { Worker } = require('worker_threads');
      require('fs').stat('.', () => {
        new Worker("require('fs').stat('.', () => console.log('done'))", { eval: true });
      });`,
  };
  for (const [name, source] of Object.entries(sleepers)) {
    test(`comes to an end when ${name}`, async () => {
      const { orders, exitCode } = await verifyJson(source, ['--runs', '3']);
      assert.deepEqual(
        orders.map(({ predicted, observed, steered }) => ({ predicted, observed, steered })),
        [{ predicted: true, observed: 3, steered: 2 }],
      );
      assert.equal(exitCode, 0);
    });
  }

  test('leaves no trace in the environment of the script', async () => {
    const source = "console.log(['LD_PRELOAD', 'PHASELOOP_PLAN'].map((name) => process.env[name]).join())";
    const { orders } = await verifyJson(source, ['--runs', '0']);
    assert.deepEqual(
      orders.map(({ stdout, steered }) => [stdout, steered]),
      [[',\n', 1]],
    );
  });

  test('gives way to plain runs, and says so, where the shim cannot load', async () => {
    const node = executable(`unset LD_PRELOAD; exec '${process.execPath}' "$@"`);
    const { stdout, exitCode } = await verify('console.log(1)', ['--node', node, '--runs', '2'], { own: true });
    assert.match(stdout, /in 2 plain runs/);
    assert.match(stdout.replaceAll('\n', ' '), /the clock shim does not load/);
    assert.equal(exitCode, 0);
  });
});

describe('judging', { concurrency: true }, () => {
  test('an order that was not predicted exits 1 with a bug report', async () => {
    const source = `(async () => { await Promise.resolve(); console.log('a'); })(); Promise.resolve().then(() => console.log('b'));`;
    const { stdout, exitCode } = await verify(source, ['--host', 'node10', '--runs', '1', '--max-steered', '0']);
    assert.match(
      stdout,
      /Order 1: predicted only\n {4}b\n {4}a\n\nOrder 2: observed only, in 1 plain run\n {4}a\n {4}b\n/,
    );
    assert.match(stdout, /## Node [\d.]+ prints an order that `--host node10` does not predict/);
    assert.ok(stdout.includes(source));
    assert.equal(exitCode, 1);
  });

  test('a long stall widens the bounds, and is no fault', async () => {
    const source = "setTimeout(() => console.log('long'), 90); setTimeout(() => console.log('short'), 1);";
    const judge = fromRecording(source, ['long\nshort\n']);
    const widened = await judge();
    assert.match(widened.stdout, /Order 2: predicted and observed.*longer delays/);
    assert.equal(widened.exitCode, 0);
    assert.equal((await judge(['--no-widen'])).exitCode, 1);
  });

  test('finds an order among far more than a search could list', async () => {
    const source = "for (let n = 0; n < 12; n++) require('fs').stat('.', () => console.log(n));";
    const order = [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8];
    const { stdout, exitCode } = await fromRecording(source, [`${order.join('\n')}\n`])(['--max-runs', '1']);
    assert.match(stdout, /Order 2: predicted and observed/);
    assert.equal(exitCode, 0);
  });

  test('a measured time may differ, but a numbered label may not', async () => {
    const source =
      "const start = Date.now(); console.log('step 1'); console.log('step 2'); console.log('took', Date.now() - start);";
    assert.equal((await fromRecording(source, ['step 1\nstep 2\ntook 987\n'])()).exitCode, 0);
    assert.equal((await fromRecording(source, ['step 2\nstep 1\ntook 987\n'])()).exitCode, 1);
    assert.equal((await fromRecording("console.log('total 1')", ['total 2\n'])()).exitCode, 1);
  });

  test('the exit code is part of an order', async () => {
    assert.equal((await fromRecording('process.exitCode = 3', [''])()).exitCode, 1);
  });

  test('Chromium runs the script in a page', needsChromium, async () => {
    const source =
      "setTimeout(() => console.log('timer', { an: 'object' }), 300); queueMicrotask(() => console.log('jöb', 1));";
    const args = ['--browser', chromiumPath, '--runs', '2', '--run-timeout', '120'];
    const { host, orders, exitCode } = await verifyJson(source, args, { own: true });
    assert.equal(host, 'chromium');
    assert.deepEqual(
      orders.map(({ predicted, observed }) => [predicted, observed]),
      [[true, 2]],
    );
    assert.equal(exitCode, 0);
  });
});

describe('a page with a module and input', { concurrency: true }, () => {
  const files = {
    'a päge.html': '<!doctype html><input id="name"><script type="module" src="parts/main.js"></script>',
    'parts/main.js': `import { greeting } from './greeting.js';
      console.log(greeting, location.origin);
      for (const type of ['click', 'keydown']) {
        addEventListener(type, () => queueMicrotask(() => console.log('job')));
        addEventListener(type, (event) => console.log(type, event.target.id, event.isTrusted));
      }`,
    'parts/greeting.js': "export const greeting = 'hello';",
  };
  for (const [name, path] of Object.entries({ Chromium: chromiumPath, Firefox: firefoxPath })) {
    const skip = (sanitized && 'tests the browser') || (!path && !process.env.CI && `needs ${name}`);
    test(`gets real clicks and keys in ${name}`, { skip }, async () => {
      const input = ['--input', 'click #name', '--input', 'key a'];
      const args = ['verify', '--browser', path, '--runs', '1', '--run-timeout', '120', ...input, 'a päge.html'];
      const { orders } = await phaseloopJson(args, { cwd: temporaryFolder(files) });
      assert.deepEqual(
        orders.filter(({ observed }) => observed > 0).map(({ stdout, predicted }) => [stdout, predicted]),
        [['hello http://localhost\njob\nclick name true\njob\nkeydown name true\n', true]],
      );
    });
  }
});

describe('trouble', { concurrency: true }, () => {
  const answersAsNode = `[ "$1" = -p ] && echo 'node 24.0.0 0' && exit`;
  const troubles = {
    'a missing Node': [() => ['--node', '/no/such/node'], /cannot start \/no\/such\/node: no such file/],
    'a missing browser': [() => ['--browser', '/no/such/browser'], /cannot start \/no\/such\/browser/],
    'a program that is not Node': [() => ['--node', executable('echo hello')], /does not answer as Node does/],
    'a program that is no browser': [() => ['--browser', executable('echo 1')], /neither Chromium nor Firefox/],
    'a crash': [() => ['--node', executable(`${answersAsNode}; kill -USR2 $$`)], /Node 24.0.0 crashed/],
    'input for Node': [() => ['--input', 'click p'], /Node takes no --input; add --browser/],
    'input that only the model has': [
      () => ['--browser', 'chromium', '--input', 'hide'],
      /cannot be given --input hide/,
    ],
    'a browser that ends at once': [
      () => ['--browser', executable('[ "$1" = --version ] && echo Chromium 1.0 || { echo no display >&2; exit 7; }')],
      /exited with code 7 before the script had run\n.*no display/,
    ],
    'a damaged recording': [() => ['--recording', 'script.js'], /script.js is not what verify --json prints/],
  };
  for (const [name, [args, message]] of Object.entries(troubles)) {
    test(`${name} is named, with exit code 2`, async () => {
      const { stderr, exitCode } = await verify('console.log(1)', args(), { own: true });
      assert.match(stderr, message);
      assert.equal(exitCode, 2);
    });
  }

  test('a hang is stopped', async () => {
    const node = executable(`${answersAsNode}; sleep 600`);
    const { stderr, exitCode } = await verify('', ['--node', node, '--run-timeout', '0.2'], { own: true });
    assert.match(stderr, /had not ended on Node 24.0.0 within 200 ms.*--run-timeout/);
    assert.equal(exitCode, 2);
  });

  test('Ctrl-C ends all that the script started', { timeout: 120_000 }, async () => {
    // Descriptor 3 is handed down, so it closes only when the last descendant has ended.
    const node = executable(`${answersAsNode}; sleep 600 & echo started >&3; wait`);
    const args = ['verify', '--node', node, '--run-timeout', '600', '-e', '1'];
    const child = spawn(binary, args, {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
    });
    await once(child.stdio[3], 'data');
    child.kill('SIGINT');
    assert.deepEqual(await once(child, 'close'), [null, 'SIGINT']);
  });
});
