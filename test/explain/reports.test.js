import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson, root } from '../support/phaseloop.js';

const race = "setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'));";
const explain = (code, ...args) => phaseloop(['explain', '-e', code, ...args]);
const why = async (code, a, b) => (await phaseloopJson(['explain', '--timeout', '170', '-e', code, '--why', a, b])).why;

test('empty phases fold away unless --all-phases', async () => {
  assert.doesNotMatch((await explain(race)).stdout, /prepare/);
  const { stdout } = await explain(race, '--all-phases');
  assert.match(
    stdout,
    /timers[\s\S]*pending +nothing to run[\s\S]*idle[\s\S]*prepare[\s\S]*poll[\s\S]*check[\s\S]*close/,
  );
});

test('control characters in output and names are escaped', async () => {
  const { stdout } = await explain(
    "setImmediate({ '\\x1b[2J'() { console.log('\\x1b[31m\\r\\u202e'); } }['\\x1b[2J'])",
  );
  assert.ok(stdout.includes('setImmediate(\\x1b[2J)') && stdout.includes('> \\x1b[31m\\r\\u202e'));
  assert.doesNotMatch(stdout, /[^\P{Cc}\n]/u);
});

test('--why gives the schedule that flips a race, and --schedule explains that order', async () => {
  const { verdict, first, second, flippedBy } = await why(race, 'timeout', 'immediate');
  assert.equal(verdict, 'race');
  const { steps } = await phaseloopJson(['explain', '-e', race, '--schedule', flippedBy]);
  assert.equal(steps.map((step) => step.stdout).join(''), `${second.text}\n${first.text}\n`);
});

test('--why calls an order guaranteed when no schedule flips it', async () => {
  const answer = await why(`require('fs').stat('.', () => { ${race} })`, 'timeout', 'imm');
  assert.deepEqual([answer.verdict, answer.first.text, answer.flippedBy], ['guaranteed', 'immediate', null]);
  assert.match(answer.reason, /still waiting in the timers/);
});

test('--why knows lines of one step, and a step that queues the other', async () => {
  const code = "console.log('a'); console.log('b'); process.nextTick(() => console.log('c'));";
  assert.match((await why(code, 'a', 'b')).reason, /^One step prints both/);
  assert.match((await why(code, 'b', 'c')).reason, /is queued by the script/);
});

test('--why refuses a line that is missing, ambiguous or given twice', async () => {
  for (const [a, message] of [
    ['nothing', /prints no line with "nothing"/],
    ['me', /could mean/],
    ['timeout', /both name the line/],
  ]) {
    const { exitCode, stderr } = await explain(race, '--why', a, 'timeout');
    assert.equal(exitCode, 2);
    assert.match(stderr, message);
  }
});

test('--html writes a viewer for each command, but never over the script', async () => {
  const cwd = temporaryFolder({ 'a.js': race });
  for (const command of ['explain', 'races', 'compare']) {
    await phaseloop([command, 'a.js', '--html', 'out.html'], { cwd });
    assert.ok(readFileSync(join(cwd, 'out.html'), 'utf8').includes(`"view":"${command}"`));
  }
  assert.equal((await phaseloop(['explain', 'a.js', '--html', './a.js'], { cwd })).exitCode, 2);
  assert.equal(readFileSync(join(cwd, 'a.js'), 'utf8'), race);
  assert.match(
    (await phaseloop(['explain', 'a.js', '--html', 'no/out.html'], { cwd })).stderr,
    /cannot write no\/out.html/,
  );
});

test('`phaseloop rules` prints the rules page, and then how the releases differ', async () => {
  const [rules, releases] = (await phaseloop(['rules'])).stdout.split("\n## Where Node's releases differ\n");
  assert.equal(readFileSync(join(root, 'docs/rules.md'), 'utf8'), rules);
  assert.match(releases, /^\| `slowAwait` \| 10, 11 \|/m);
});
