import assert from 'node:assert/strict';
import { test } from 'node:test';
import { phaseloop, phaseloopJson } from '../support/phaseloop.js';

const hosts = (...names) => names.flatMap((name) => ['--host', name]);
const command = (code, args) => ['compare', '--timeout', '170', '-e', code, ...args];
const compare = (code, ...args) => phaseloopJson(command(code, args));
const report = (code, args, env) => phaseloop(command(code, args), { env });
const summary = ({ differences }) =>
  differences.map(({ hosts, verdict, rules }) => [...hosts, verdict, ...rules].join(' '));

const twoTimers = `for (const name of ['a', 'b']) {
  setTimeout(() => { console.log(name); Promise.resolve().then(() => console.log('then', name)); });
}`;
const awaitCost = `(async () => { await Promise.resolve(); console.log('await'); })();
Promise.resolve().then(() => console.log(1)).then(() => console.log(2));`;
const zeroAndOne = "setTimeout(() => console.log('one'), 1); setTimeout(() => console.log('zero'), 0);";
const clamped = `(function nest(level) { level < 20 ? setTimeout(nest, 0, level + 1) : console.log('chain'); })(0);
setTimeout(() => console.log('40 ms'), 40);`;

test('two timers with promises: Node 10 drains only after the list', async () => {
  const result = await compare(twoTimers);
  // A millisecond between the two calls splits the list, so Node 10 can print the other order too.
  assert.deepEqual(summary(result), ['node10 node overlapping drainsAfterEachCallback']);
  assert.deepEqual(result.groups, [['node10'], ['node', 'browser']]);
  assert.deepEqual([result.same, result.differences[0].line, result.differences[0].release], [false, 2, 11]);
});

test('a second difference between two hosts has a mark and a reason of its own', async () => {
  const code = `${awaitCost}\n${twoTimers}`;
  const [{ parts }] = (await compare(code, ...hosts('node10', 'node'))).differences;
  assert.deepEqual(
    parts.map(({ line, rules }) => [line, ...rules]),
    [
      [1, 'slowAwait'],
      [5, 'drainsAfterEachCallback'],
    ],
  );
  const { stdout } = await report(code, hosts('node10', 'node'));
  assert.equal(stdout.match(/^> /gm).length, 2);
  assert.match(stdout, /also differ at line 5\.\n +Changed in Node 11\./);
});

test('the cost of await is found against a newer Node and against a browser', async () => {
  assert.deepEqual(summary(await compare(awaitCost)), ['node10 node different slowAwait']);
  assert.deepEqual(summary(await compare(awaitCost, ...hosts('firefox', 'node10'))), [
    'firefox node10 different slowAwait',
  ]);
});

test("a zero timer against a 1 ms timer: Node's floor", async () => {
  assert.match(summary(await compare(zeroAndOne)).join(), /^node browser (different|overlapping) timers\.floor$/);
});

test("nested timers: the browser's clamp", async () => {
  assert.deepEqual(summary(await compare(clamped, '--delays', '1')), ['node browser different timer.clamp']);
});

test('--host all groups the hosts that agree and names the release', async () => {
  const { groups, differences } = await compare(awaitCost, ...hosts('all'));
  assert.deepEqual(groups, [
    ['node10', 'node11'],
    ['node12', 'node14', 'node16', 'node18', 'node20', 'node22', 'node24', 'node26', 'chromium', 'firefox'],
  ]);
  assert.equal(differences[0].release, 12);
  assert.match(differences[0].text, /^Changed in Node 12\./);
});

test('every switch that a difference needs is named, and no other', async () => {
  const code = `${awaitCost}
  for (const name of ['a', 'b']) setImmediate(() => { console.log(name); process.nextTick(() => console.log('tick')); });`;
  assert.deepEqual(summary(await compare(code, ...hosts('node10', 'node'))), [
    'node10 node different drainsAfterEachCallback slowAwait',
  ]);
});

test('a host that lacks an API is shown as such, and is excused under --host all', async () => {
  const code = "setImmediate(() => console.log('a'))";
  const result = await compare(code);
  assert.deepEqual([result.same, result.hosts.browser.lacks], [false, 'setImmediate']);
  assert.deepEqual(summary(result), ['node browser lacks']);
  assert.equal((await report(code, ['--check', ...hosts('all')])).exitCode, 0);
});

test('--check exits 0, 1 or 3', async () => {
  const race = 'setTimeout(() => console.log(1)); setImmediate(() => console.log(2));';
  const nodes = hosts('node18', 'node');
  assert.equal((await report(race, ['--check', ...nodes])).exitCode, 0);
  assert.equal((await report(awaitCost, ['--check'])).exitCode, 1);
  assert.equal((await report(awaitCost, [])).exitCode, 0);
  assert.equal((await report(race, ['--check', '--max-runs', '1', ...hosts('node', 'node26')])).exitCode, 3);
});

test('--expect is judged on each host', async () => {
  const result = await compare(twoTimers, '--expect', 'a b ...');
  assert.deepEqual(
    Object.values(result.hosts).map(({ expect }) => expect.verdict),
    ['sometimes', 'never', 'never'],
  );
});

test('columns line up under wide characters, and stack on a narrow terminal', async () => {
  const code = `console.log('日本語日本語'); ${awaitCost}`;
  const args = hosts('node10', 'node');
  const wide = await report(code, args, { COLUMNS: '80' });
  assert.ok(wide.stdout.includes('  Node 10         Node 24\n'));
  assert.ok(wide.stdout.includes('  日本語日本語    日本語日本語\n> 1             > await\n'));
  const narrow = await report(code, args, { COLUMNS: '24' });
  assert.ok(narrow.stdout.includes('\n\n  Node 24\n  always\n  日本語日本語\n> await\n'));
});

test('a long output is cut down to the lines around the difference', async () => {
  const code = `for (let i = 0; i < 100; i++) console.log(i); ${awaitCost}`;
  assert.match((await report(code, [])).stdout, /\(96 lines\) +\(96 lines\)\n +96 +96\n/);
  assert.doesNotMatch((await report(code, ['--all'])).stdout, /lines\)/);
});

test("--markdown keeps the script's text as text", async () => {
  const { stdout } = await report("console.log('a|b <i>*c*\\x1b')", ['--markdown']);
  assert.ok(stdout.includes('\n| a\\|b \\<i\\>\\*c\\*\\\\x1b |\n'));
});
