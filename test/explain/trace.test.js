import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, runScript } from '../support/phaseloop.js';

async function trace(lines, { args = [], ...options } = {}) {
  const { stdout } = await runScript(lines.join('\n'), { command: 'explain', args: ['--json', ...args], ...options });
  return JSON.parse(stdout);
}

const named = ({ steps }) => steps.slice(1).map(({ name, queuedAt }) => `${name} @${queuedAt?.line}`);
const shown = ({ steps }) => ({ steps: steps.filter((step) => !step.inside) });
const events = ({ steps, after }) => [
  ...steps.flatMap((step) => [...(step.before ?? []), ...(step.during ?? [])]),
  ...after,
];

test('each step has its turn, phase, kind, name and line', async () => {
  const { steps, rules } = await trace([
    'setImmediate(function later() {',
    '  setTimeout(() => {}, 5);',
    '});',
    'Promise.resolve().then(function show() {});',
    'process.nextTick(() => {});',
    'queueMicrotask(() => {});',
  ]);
  assert.deepEqual(
    steps.map(({ phase, kind, name, queuedAt }) => [phase, kind, name, queuedAt?.line]),
    [
      ['main', 'script', 'the script', undefined],
      ['main', 'nextTick', 'nextTick', 5],
      ['main', 'microtask', 'then(show)', 4],
      ['main', 'microtask', 'queueMicrotask', 6],
      ['check', 'immediate', 'setImmediate(later)', 1],
      ['timers', 'timeout', 'setTimeout', 2],
    ],
  );
  assert.deepEqual([steps[0].iteration, steps[4].iteration], [0, 1]);
  for (const { rule } of steps) assert.ok(rules[rule].text);
});

test('an await resumes at its own line, fulfilled, caught or not', async () => {
  const source = [
    'async function f() {',
    '  await 1;',
    '  try {',
    '    await Promise.reject(1);',
    '  } catch {}',
    '  await Promise.reject(2);',
    '}',
    'f().catch(() => {});',
  ];
  for (const host of ['node', 'chromium']) {
    const expected = ['await in f @2', 'await in f @4', 'await in f @6', 'catch @8'];
    assert.deepEqual(named(await trace(source, { args: ['--host', host] })), expected);
  }
});

test('the jobs that adopt a promise are shown at the await or return that needs them', async () => {
  const adoption = (line) => [`adopt a promise @${line}`, `adopted promise settles @${line}`];
  const awaiting = ['(async function f() {', '  await Promise.resolve();', '})();'];
  assert.deepEqual(named(await trace(awaiting, { args: ['--legacy'] })), [...adoption(2), 'await in f @2']);
  assert.deepEqual(named(await trace(['(async () => {', '  return Promise.resolve();', '})();'])), adoption(2));
});

test('a job joins its queue when its promise settles, between the lines printed around that', async () => {
  const { steps } = await trace([
    'const { promise, resolve } = Promise.withResolvers();',
    'promise.then(() => {});',
    'setImmediate(() => { console.log(1); resolve(); console.log(2); });',
  ]);
  assert.deepEqual(
    steps[1].during.map((event) => event.queue ?? event.text),
    ['1\n', 'microtasks', '2\n'],
  );
  assert.equal(steps[2].queuedAt.line, 2);
});

test('a printed line has its call stack', async () => {
  const { steps, stacks } = await trace([
    'function inner() { console.log({}); }',
    'function outer() { inner(); }',
    'outer();',
  ]);
  const stack = stacks[steps[0].during[0].stack];
  assert.deepEqual(
    stack.map(({ name, line }) => `${name}:${line}`),
    ['inner:1', 'outer:2', ':3'],
  );
});

test('poll says how long it may wait, why, and what keeps the loop alive', async () => {
  const waits = events(await trace(['setTimeout(() => {}, 500);', 'setTimeout(() => {}, 900).unref();'])).filter(
    ({ type }) => type === 'wait',
  );
  assert.equal(waits[0].rule, 'poll.until-timer');
  assert.ok(waits[0].timeout > 490 && waits[0].timeout <= 500 && waits[0].waited >= waits[0].timeout);
  assert.deepEqual(waits[0].alive, ['1 timer']);
});

test('steps inside packages and built-ins fold, but not those that reach the script', async () => {
  const files = {
    'node_modules/@scope/later/index.js':
      'module.exports = async (done) => { await 1; await 2; process.nextTick(() => setImmediate(done)); };',
  };
  const source = [
    "require('@scope/later')(function done() {",
    "  require('fs').readFile(__filename, function read() {});",
    '});',
  ];
  const found = await trace(source, { files });
  assert.deepEqual(
    found.steps.map((step) => step.inside ?? step.kind),
    ['script', '@scope/later', '@scope/later', '@scope/later', 'immediate', 'built-in', 'built-in', 'built-in', 'io'],
  );
  assert.deepEqual(
    shown(found).steps.map((step) => step.queuedAt?.line),
    [undefined, 1, 2],
  );

  const timeline = async (...args) => (await runScript(source.join('\n'), { command: 'explain', files, args })).stdout;
  assert.match(await timeline(), /3 steps inside @scope\/later/);
  assert.doesNotMatch(await timeline('--all-steps'), /steps inside/);
});

test('the probes move no line or column of an error', async () => {
  const source =
    "async function f() { await 0; await (() => { throw new Error('x'); })(); }\nf().catch(console.log).then(f);";
  const cwd = temporaryFolder({ 'a.js': source });
  const run = await phaseloop(['run', '--clock', 'virtual', 'a.js'], { cwd });
  const { steps, errors, notices } = JSON.parse((await phaseloop(['explain', '--json', 'a.js'], { cwd })).stdout);
  assert.equal(steps.map((step) => step.stdout).join(''), run.stdout);
  assert.equal(steps.at(-1).stderr, run.stderr);
  assert.deepEqual(errors, [
    { message: 'Error: x', at: { file: 'a.js', line: 1 }, step: steps.length - 1, printsBefore: 0 },
  ]);
  assert.deepEqual(notices, []);
});

test('the probes take no time', async () => {
  const source =
    'const f = () => 1; for (let i = 0; i < 3e5; i++) f(); setTimeout(() => console.log(performance.now()));';
  const { steps, notices } = await trace([source]);
  assert.deepEqual(notices, []);
  assert.equal(steps[1].stdout, (await runScript(source, { args: ['--clock', 'virtual'] })).stdout);
});

test('a script that can see the probes is traced without them, and says so', async () => {
  const { steps, notices } = await trace(['console.log(String(() => 1));']);
  assert.equal(steps[0].stdout, '() => 1\n');
  assert.match(notices[0], /Names, lines and call stacks are missing/);
});

test('a long trace is cut with a notice, and an endless one says why it ends', async () => {
  const long = await trace(['for (let i = 0; i < 50; i++) setImmediate(() => {});'], { args: ['--max-steps', '10'] });
  assert.equal(long.steps.length, 10);
  assert.equal(long.steps[9].queuedAt.line, 1);
  assert.deepEqual([long.exitCode, long.notices], [0, ['The trace is cut after 10 steps; --max-steps keeps more.']]);

  const endless = await trace(['(function f() { queueMicrotask(f); })();'], { args: ['--max-microtasks', '50'] });
  assert.equal(endless.exitCode, null);
  assert.match(endless.notices.join(), /^The microtask queue never empties/);
});

test('--trace-out writes slices that do not overlap, with an arrow to each from its cause', async () => {
  const cwd = temporaryFolder();
  await phaseloop(['explain', '--trace-out', 't.json', '-e', 'setTimeout(() => process.nextTick(() => {}), 10)'], {
    cwd,
  });
  const { traceEvents } = JSON.parse(readFileSync(join(cwd, 't.json'), 'utf8'));
  const slices = traceEvents.filter(({ ph, tid }) => ph === 'X' && tid === 2);
  assert.deepEqual(
    slices.map(({ name }) => name),
    ['the script', '(waiting)', 'setTimeout', 'nextTick'],
  );
  for (const [index, slice] of slices.slice(1).entries()) assert.ok(slices[index].ts + slices[index].dur <= slice.ts);
  assert.deepEqual(
    traceEvents.filter(({ ph }) => ph === 's').map(({ ts }) => ts),
    [slices[0].ts, slices[2].ts],
  );
});
