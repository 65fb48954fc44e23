import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson } from '../support/phaseloop.js';

const unhurried = ['--max-seconds', '150'];
const trace = (code, ...args) => phaseloopJson(['explain', ...unhurried, '-e', code, ...args]);
const printed = (steps) => steps.map((step) => step.stdout).join('');
const cutNotice = /^The trace is cut at step \d+, where it reached its limit of 1 MB; explain --max-trace keeps more/;

describe('--max-trace keeps the start of the whole trace, with its names and lines', { concurrency: true }, () => {
  for (const [what, code] of Object.entries({
    'lines in one step': 'for (let i = 0; i < 4000; i++) console.log(i);',
    'long lines': "let n = 0; (function f() { console.log('x'.repeat(1e5)); if (++n < 9) setImmediate(f); })();",
    'timers in one step': 'for (let i = 0; i < 3000; i++) setTimeout(() => {}, 1).unref();',
    jobs: '(async () => { for (let i = 0; i < 2000; i++) console.log(await i); })();',
    turns: 'let n = 0; (function f() { if (++n < 1500) setTimeout(f, 5); })();',
    stacks: `const f = (n, d) => d ? (n & 1 ? f(n >> 1, d - 1) :
      f(n >> 1, d - 1)) : console.log(); for (let n = 0; n < 1024; n++) f(n, 10);`,
  })) {
    test(what, async () => {
      const [cut, whole] = await Promise.all([trace(code, '--max-trace', '1MB'), trace(code)]);
      assert.deepEqual([whole.notices, cut.notices.length, cut.exitCode], [[], 1, 0]);
      assert.match(cut.notices[0], cutNotice);

      const outline = (step) => [step.name, step.queuedAt, step.time, step.stdout, step.before];
      const last = cut.steps.length - 1;
      assert.deepEqual(cut.steps.slice(0, last).map(outline), whole.steps.slice(0, last).map(outline));
      assert.ok(printed(whole.steps).startsWith(printed(cut.steps)));
      const { during = [], stdout } = cut.steps[last];
      assert.equal(during.map((event) => event.text ?? '').join(''), stdout);
      assert.ok(cut.stacks.length > 0);
      for (const event of during) {
        assert.ok((event.work ?? -1) < cut.work.length && (event.stack ?? -1) < cut.stacks.length);
      }
    });
  }
});

describe('an endless script', { concurrency: true }, () => {
  const endlessLog = ['-e', "for (;;) console.log('x')", '--max-output', '80KB', ...unhurried];

  test('gives a page and a message that name both limits', async () => {
    const cwd = temporaryFolder();
    const { exitCode, stderr } = await phaseloop(['explain', ...endlessLog, '--max-trace', '1MB', '--html', 'a.html'], {
      cwd,
    });
    assert.equal(exitCode, 0);
    assert.match(stderr, /--max-trace[\s\S]*prints without end/);
    assert.match(readFileSync(join(cwd, 'a.html'), 'utf8'), /"stoppedBy":"output","notices":\["The trace is cut/);
  });

  test('shows 40 lines of a step, unless --max-steps is given', async () => {
    const { stdout } = await phaseloop(['explain', ...endlessLog]);
    assert.equal(stdout.match(/> x$/gm).length, 40);
    assert.match(stdout, /\.\.\. 10200 more lines; --max-steps shows them/);
    assert.equal(
      (await phaseloop(['explain', ...endlessLog, '--max-steps', '1'])).stdout.match(/> x$/gm).length,
      10240,
    );
  });

  test('keeps no more of one huge line than --max-output', async () => {
    const { steps, stoppedBy } = await trace("console.log('x'.repeat(1e6))", '--max-output', '1KB');
    assert.deepEqual([printed(steps), stoppedBy], ['x'.repeat(1024), 'output']);
  });

  test('keeps a line for every 8 bytes of --max-output', async () => {
    const { steps, stoppedBy } = await trace("console.log('x\\n'.repeat(400))", '--max-output', '1KB');
    assert.deepEqual([printed(steps), stoppedBy], ['x\n'.repeat(128), 'output']);
  });

  test('runs out of memory on waiting ticks, but not on those that have run', async () => {
    const withLittleMemory = (code) => phaseloop(['run', '--max-memory', '8MB', '-e', code]);
    const burst = await withLittleMemory('const f = () => {}; for (let i = 0; i < 2e5; i++) process.nextTick(f);');
    assert.match(burst.stderr, /ran out of memory.*8 MB/);
    const chain = await withLittleMemory('let n = 0; (function f() { if (++n < 2e5) process.nextTick(f, n); })();');
    assert.equal(chain.exitCode, 0);
  });
});

test('a long text is the same in a trace and in a deflated page, wherever its characters fall', async () => {
  const cwd = temporaryFolder();
  const text = `"\x01é€😀<${'a'.repeat(7)}`.repeat(70_000);
  const code = `process.stdout.write(${JSON.stringify(text.slice(0, 14))}.repeat(70000))`;
  const { stdout } = await phaseloop(['explain', ...unhurried, '-e', code, '--json', '--html', 'a.html'], { cwd });
  assert.ok(printed(JSON.parse(stdout).steps) === text);
  const [, base64] = readFileSync(join(cwd, 'a.html'), 'utf8').match(/id="document">"([^"]*)"</);
  assert.ok(inflateSync(Buffer.from(base64, 'base64')).toString().includes(`"trace":${stdout.trimEnd()}`));
});
