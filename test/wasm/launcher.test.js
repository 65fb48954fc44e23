// The commands, as the npm package runs them where the native program does not fit.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { chromiumPath, startPlay } from '../../tools/browser.ts';
import { temporaryFolder } from '../support/files.js';
import { execute, phaseloop } from '../support/phaseloop.js';
import { manyOrders, timeoutOrImmediate } from '../viewer/scripts.js';
import { launcher, viaLauncher } from './engines.js';

async function assertAsNative(args, options) {
  const [ours, native] = await Promise.all([viaLauncher(args, options), phaseloop(args, options)]);
  assert.notEqual(native.stdout, '', native.stderr);
  assert.deepEqual(ours, native);
}

describe('the launcher', () => {
  test('runs a script on the virtual clock, and says so', async () => {
    const cwd = temporaryFolder({
      'a.js': 'setTimeout(() => { console.log(process.argv[2]); process.exit(7); }, 1e7);',
    });
    const { stdout, stderr, exitCode } = await viaLauncher(['a.js', 'é😀'], { cwd });
    assert.deepEqual([stdout, exitCode], ['é😀\n', 7]);
    assert.match(stderr, /virtual clock/);
    const refused = await viaLauncher(['run', '--clock', 'real', 'a.js'], { cwd });
    assert.match(refused.stderr, /no real clock/);
    assert.equal(refused.exitCode, 2);
  });

  test('makes deep recursion a RangeError, also in a built-in', async () => {
    const source = `const dive = () => dive() + 1;
const viaBuiltIn = () => [1].map(viaBuiltIn);
for (const each of [dive, viaBuiltIn, () => JSON.parse('['.repeat(1e6)), () => eval('('.repeat(1e6))]) {
  try { each(); } catch (error) { console.log(error instanceof Error); }
}
dive();`;
    const { stdout, stderr, exitCode } = await viaLauncher(['run', '-e', source]);
    assert.deepEqual([stdout, exitCode], ['true\n'.repeat(4), 1]);
    assert.match(stderr, /RangeError: Maximum call stack size exceeded/);
  });

  test("gives the native program's answers, for packages, TypeScript and Windows' line ends", async () => {
    const cwd = temporaryFolder({
      'node_modules/later/package.json': '{ "exports": "./main.js" }',
      'node_modules/later/main.js': 'module.exports = (work) => setTimeout(work);',
      'é/a.ts': `\ufeffimport later from 'later';\r\nconst say = (word: string) => () => console.log(word);\r\nlater(say('a'));\r\nsetImmediate(say('b'));\r\n`,
    });
    for (const command of ['races', 'compare', 'explain']) await assertAsNative([command, 'é/a.ts'], { cwd });
    await assertAsNative(['races', '--jobs', '3', '--max-runs', '300', '-'], { input: manyOrders });
    await assertAsNative(['learn', '3'], { input: 'tick1 tick2 job1 tick3 job2\r\n' });
  });

  test("finds a folder's flaky test", async () => {
    const source = `require('node:test')('in order', async () => {
  const first = await new Promise((done) => { setTimeout(done, 0, 'timeout'); setImmediate(done, 'immediate'); });
  require('node:assert').equal(first, 'immediate');
});`;
    await assertAsNative(['races', '--check', 'test'], { cwd: temporaryFolder({ 'test/a.test.js': source }) });
  });

  test('ends a run that is stuck in a built-in', async () => {
    const source = "console.log('before');\n/(a+)+b/.test('a'.repeat(60));";
    const { stdout } = await viaLauncher(['races', '--json', '--max-seconds', '1', '-e', source]);
    const { complete, orders } = JSON.parse(stdout);
    assert.deepEqual([complete, orders[0].stdout], [false, 'before\n']);
  });

  test('dies of Ctrl-C, even in an endless loop', async () => {
    const args = [launcher, 'run', '--max-operations', '1000000000000', '-e', "console.log('begun'); while (true) {}"];
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
    child.stdout.once('data', () => child.kill('SIGINT'));
    assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
  });

  test('ends quietly when its reader has gone', async () => {
    const command = '"$0" "$1" --clock virtual -e "for (;;) console.log(1)" | head -1';
    const { stdout, stderr } = await execute('sh', ['-c', command, process.execPath, launcher]);
    assert.deepEqual([stdout, stderr], ['1\n', '']);
  });

  test('serves the playground to its own page alone', async (t) => {
    const { url, server } = await startPlay(launcher);
    t.after(() => server.kill());
    const body = JSON.stringify({ file: 'a.js', source: timeoutOrImmediate, host: 'node' });
    const { steps } = await (await fetch(url.replace('/?', '/trace?'), { method: 'POST', body })).json();
    assert.equal(steps.map(({ stdout }) => stdout).join(''), 'immediate\ntimeout\n');
    assert.equal((await fetch(new URL(url).origin)).status, 403);
  });

  for (const [name, flags] of [
    ['Node', ['--node', process.execPath]],
    ['Chromium', chromiumPath && ['--browser', chromiumPath]],
  ]) {
    test(`starts the real ${name} for verify`, { skip: !flags && `needs ${name}` }, async () => {
      const cwd = temporaryFolder({ 'a.js': "setTimeout(() => console.log('b'));\nconsole.log('a');" });
      const args = ['verify', '--json', '--runs', '3', '--run-timeout', '120', ...flags, 'a.js'];
      const { stdout, stderr, exitCode } = await viaLauncher(args, {
        cwd,
        env: { XDG_CACHE_HOME: join(cwd, 'cache') },
      });
      assert.equal(exitCode, 0, stdout + stderr);
      assert.deepEqual(
        JSON.parse(stdout).orders.map((order) => [order.stdout, order.observed]),
        [['a\nb\n', 3]],
      );
    });
  }
});
