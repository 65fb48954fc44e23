// What explain says of things that no callback shows.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { phaseloop, phaseloopJson, sanitized } from '../support/phaseloop.js';

describe('explain says', { concurrency: true }, () => {
  for (const [what, host, code, expected] of [
    [
      'that an unreferenced timer was left',
      'node',
      'setTimeout(() => {}, 50).unref()',
      /setTimeout from \S+:1 is still waiting, but it is unreferenced/,
    ],
    [
      'that process.exit left a timer',
      'node',
      'setTimeout(() => {}, 50); process.exit()',
      /is still waiting when the process is ended/,
    ],
    [
      'that a signal ended the run',
      'node',
      "process.kill(process.pid, 'SIGTERM'); setTimeout(() => {}, 50)",
      /SIGTERM has no listener, and ends the run/,
    ],
    ['that a port had no listener', 'node', 'new MessageChannel().port1.postMessage(1)', /is never delivered/],
    ['that a window had no listener', 'chromium', "postMessage(1, '*')", /a message finds no listener/],
    [
      'that a priority let a later task go first',
      'chromium',
      "scheduler.postTask(() => {}, { priority: 'background' });\nscheduler.postTask(() => {})",
      /postTask +\S+:2 +priorities are strict/,
    ],
    [
      'which await or import a job is of',
      'node',
      "await null;\nawait import('node:fs')",
      /await +\S+:1 .*import of node:fs +\S+:2 /s,
    ],
  ]) {
    test(what, async () => assert.match((await phaseloop(['explain', '--host', host, '-e', code])).stdout, expected));
  }

  test('nothing of work that ran or was cleared', async () => {
    const code =
      'clearTimeout(setTimeout(() => {}, 50).unref()); setTimeout(() => {}, 1).unref(); setTimeout(() => {}, 20)';
    assert.doesNotMatch((await phaseloop(['explain', '-e', code])).stdout, /still waiting/);
  });
});

test('the trace of an endless script is small in the playground', { skip: sanitized && 'too slow' }, async () => {
  const input = JSON.stringify({
    file: 'a.js',
    source: "setInterval(() => console.log('again'), 10)",
    hosts: ['node'],
  });
  const { stdout } = await phaseloop(['play', '--worker', 'trace'], { input });
  assert.equal(JSON.parse(stdout).errors[0].message, 'This keeps the loop turning for ever');
  assert.ok(stdout.length < 1e6, `${stdout.length} bytes`);
});

test('--why names the rules that decide', async () => {
  const code =
    "Promise.resolve().then(() => { process.nextTick(console.log, 'tick'); queueMicrotask(() => console.log('job')); })";
  const { why } = await phaseloopJson(['explain', '-e', code, '--why', 'job', 'tick']);
  assert.deepEqual(why.rules, ['checkpoint.no-interruption']);
});

test('a value with no stack has the line at which it was thrown or rejected', async () => {
  for (const fault of ["throw 'boom'", 'throw { code: 1 }', 'Promise.reject({ code: 1 })']) {
    const code = `try { throw { caught: true }; } catch {}\nsetTimeout(() => {\n${fault};\n});`;
    const { errors } = await phaseloopJson(['explain', '-e', code]);
    assert.equal(errors[0].at.line, 3, fault);
  }
});
