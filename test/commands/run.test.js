import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { binary, execute, phaseloop, runScript } from '../support/phaseloop.js';

const virtual = { args: ['--clock', 'virtual', '--max-seconds', '170'] };

describe('run', { concurrency: 2 }, () => {
  test('is the default command, and passes on arguments and the exit code', async () => {
    const cwd = temporaryFolder({ 'a.js': 'console.log(process.argv.slice(2).join()); process.exitCode = 5;' });
    const { stdout, exitCode } = await phaseloop(['a.js', 'one', '--', '--two'], { cwd });
    assert.deepEqual([stdout, exitCode], ['one,--two\n', 5]);
  });

  test('wrong usage and unreadable files exit 2 with the cause', async () => {
    const cwd = temporaryFolder({ 'a.js': '// '.repeat(1000), 'wide.js': Buffer.from('\ufeff1', 'utf16le') });
    const mistakes = [
      [['missing.js'], /cannot read missing\.js: no such file/],
      [['--host', 'deno', 'a.js'], /no host named 'deno'/],
      [['--host', 'node8', 'a.js'], /older than node10/],
      [['--clock', 'fast', 'a.js'], /--clock/],
      [['--max-source', '1KB', 'a.js'], /larger than the limit.*--max-source/],
      [['wide.js'], /UTF-16/],
      [['run'], /name a FILE/],
    ];
    for (const [args, reason] of mistakes) {
      const { stderr, exitCode } = await phaseloop(args, { cwd });
      assert.equal(exitCode, 2, args.join(' '));
      assert.match(stderr, reason);
    }
  });

  test('a release that was not recorded gets an announced stand-in', async () => {
    const { stdout, stderr } = await phaseloop(['--host', 'node25', '-e', 'console.log(process.version)']);
    assert.match(stdout, /^v24\./);
    assert.match(stderr, /node24 stands in for node25/);
  });

  test('-v logs phases and callbacks on standard error alone', async () => {
    const { stdout, stderr } = await phaseloop(['-v', '-e', 'setImmediate(() => console.log(1))']);
    assert.equal(stdout, '1\n');
    assert.match(stderr, /turn 1: timers[\s\S]*turn 1: check\n.*immediate/);
  });

  test('process.exit in an async function stops everything', async () => {
    const source = `(async () => { try { process.exit(3); } finally { console.log('finally'); } })(); console.log('after');`;
    const { stdout, exitCode } = await runScript(source);
    assert.deepEqual([stdout, exitCode], ['', 3]);
  });

  test('a closed pipe ends it quietly', async () => {
    const { stdout, stderr } = await execute('sh', ['-c', '"$0" -e "for (;;) console.log(1)" | head -n 1', binary]);
    assert.deepEqual([stdout, stderr], ['1\n', '']);
  });

  test('Ctrl-C ends it quietly', async () => {
    const child = spawn(binary, ['-e', 'console.log(1); setInterval(() => {}, 1000)']);
    await once(child.stdout, 'data');
    child.kill('SIGINT');
    const [stderr, [, signal]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    assert.deepEqual([stderr, signal], ['', 'SIGINT']);
  });

  test("require('phaseloop') sees every phase and keeps nothing alive", async () => {
    const { stdout } = await runScript(`
      const { phase, onPhase } = require('phaseloop');
      const seen = [];
      onPhase(({ phase, turn }) => turn === 1 && seen.push(phase));
      console.log(phase());
      setImmediate(() => console.log(phase()));
      process.on('exit', () => console.log(seen.join(' ')));`);
    assert.equal(
      stdout,
      "{ phase: 'main', turn: 0 }\n{ phase: 'check', turn: 1 }\ntimers pending idle prepare poll check close\n",
    );
  });
});

describe('the virtual clock', { concurrency: 2 }, () => {
  test('skips a day-long timer, a long busy-wait and an empty counting loop, and charges for each', async () => {
    const { stdout } = await runScript(
      `const seconds = (since) => Math.round((Date.now() - since) / 1000);
      let start = Date.now();
      while (Date.now() - start < 5000);
      console.log(seconds(start));
      start = Date.now();
      for (let i = 0; i < 1e11; i++);
      console.log(seconds(start) > 20);
      start = Date.now();
      setTimeout(() => console.log(seconds(start)), 86_400_000);`,
      virtual,
    );
    assert.equal(stdout, '5\ntrue\n86400\n');
  });

  test('repeats every clock and Math.random', async () => {
    const source = 'setTimeout(() => console.log(new Date(), performance.now(), process.hrtime(), Math.random()), 7)';
    const [first, second] = await Promise.all([runScript(source, virtual), runScript(source, virtual)]);
    assert.match(first.stdout, /^2026-01-01T/);
    assert.equal(first.stdout, second.stdout);
  });
});
