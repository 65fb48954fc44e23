// Races with things outside the loop, whose other orders are too rare or too many for a recorded case.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { binary, phaseloop, phaseloopJson, runScript, sanitized } from '../support/phaseloop.js';

const skip = sanitized && 'a search of many runs';
const bounds = ['--jobs', '1', '--stretch', '0', '--max-runs', '40'];

/** Gives the outputs that a search lists, once each has been seen to replay. */
async function search(source, { flags = [], input } = {}) {
  const cwd = temporaryFolder({ 'script.js': source });
  const found = await phaseloopJson(['races', ...bounds, ...flags, 'script.js'], { cwd, input });
  for (const { schedule, stdout } of found.orders) {
    const again = await phaseloop(['run', '--schedule', schedule, ...flags, 'script.js'], { cwd, input });
    assert.deepEqual([again.stdout, again.stderr], [stdout, '']);
  }
  return { ...found, outputs: found.orders.map(({ stdout }) => stdout.trim().replaceAll('\n', ', ')) };
}

const worker = (source, options = '') =>
  `new (require('worker_threads').Worker)(${JSON.stringify(source)}, { eval: true, ${options} })`;
const post = (what) => `require('worker_threads').parentPort.postMessage(${what});`;

describe('sources of order', { concurrency: 4 }, () => {
  test("a child's exit can be noticed with another's, before its output", { skip }, async () => {
    const source = `let early = false;
      for (let child = 0; child < 2; child++) {
        let heard = false;
        require('child_process').spawn('echo', ['hi']).on('exit', () => (early ||= !heard))
          .stdout.on('data', () => (heard = true));
      }
      process.on('exit', () => console.log(early ? 'exit first' : 'output first'));`;
    assert.deepEqual((await search(source, { flags: ['--allow-effects'] })).outputs, ['output first', 'exit first']);
  });

  test('lookups leave half of the pool to other work', async () => {
    const source = `let done = 0;
      for (let lookup = 0; lookup < 40; lookup++) require('dns').lookup('localhost', () => done++);
      require('fs').stat('.', () => console.log(done < 20));`;
    assert.equal((await runScript(source, { args: ['--clock', 'virtual'] })).stdout, 'true\n');
  });

  test('every run of a search reads the piped input', async () => {
    const source = `const lines = require('readline/promises').createInterface({ input: process.stdin });
      lines.on('line', (line) => console.log('unasked', line));
      lines.question('').then((line) => console.log('answer', line));`;
    const { outputs, complete } = await search(source, { input: 'a\nb\n' });
    assert.deepEqual({ outputs, complete }, { outputs: ['unasked b, answer a'], complete: true });
    const whole = await search("console.log(require('fs').readFileSync(0, 'utf8'))", { input: '\u03b1' });
    assert.deepEqual(whole.outputs, ['\u03b1']);
  });

  test('input that stays open and silent is a gap, and no hang', async () => {
    const script = join(temporaryFolder({ 'script.js': 'process.stdin.resume()' }), 'script.js');
    const child = spawn(binary, ['races', '--json', '--timeout', '170', script]);
    const { gaps } = JSON.parse(await text(child.stdout));
    assert.deepEqual(
      gaps.map(({ what }) => what),
      ['standard input'],
    );
  });

  test("a worker's start races with a timer", { skip }, async () => {
    const source = `${worker(post("'message'"))}.on('message', console.log); setTimeout(console.log, 30, 'timer');`;
    assert.deepEqual((await search(source)).outputs, ['timer, message', 'message, timer']);
  });

  test("a worker's second line races with its message", { skip }, async () => {
    const source = `${worker(`console.log(1); console.log(2); ${post("'message'")}`)}.on('message', console.log);`;
    assert.deepEqual((await search(source)).outputs, ['1, message, 2', '1, 2, message']);
  });

  test('busy workers end in the order of their work, among the timers', async () => {
    const busy = (ms) => worker(`for (const end = Date.now() + ${ms}; Date.now() < end; ); ${post(ms)}`);
    const source = `for (const each of [${[150, 20].map(busy)}]) each.on('message', console.log);
      setTimeout(console.log, 120, 'timer');`;
    assert.equal((await runScript(source, { args: ['--clock', 'virtual'] })).stdout, '20\ntimer\n150\n');
  });

  test('what a worker would have sent after it was terminated is lost', async () => {
    const source = `const busy = ${worker(`for (const end = Date.now() + 150; Date.now() < end; ); ${post(1)}`)};
      busy.on('message', console.log).on('online', () => busy.terminate().then((code) => console.log('exit', code)));`;
    assert.equal((await runScript(source, { args: ['--clock', 'virtual'] })).stdout, 'exit 1\n');
  });

  describe('a parent that is busy until its worker has ended', () => {
    const busy = 'for (const end = Date.now() + 400; Date.now() < end; );';
    const printed = async (source, host = 'node') =>
      (await runScript(source, { args: ['--clock', 'virtual', '--host', host] })).stdout.trim().split('\n');

    test('hears of that before its next immediate', async () => {
      const source = `${worker(`${post(0)} setTimeout(() => {}, 50);`)}
        .on('exit', () => console.log('exit'))
        .on('message', () => { setImmediate(() => console.log('immediate')); ${busy} });`;
      assert.deepEqual(await printed(source), ['exit', 'immediate']);
    });

    test('gets the messages with the exit, ahead of the online event and with no drain in between', async () => {
      const source = `const ended = ${worker(post(0))};
        for (const name of ['online', 'message', 'exit']) {
          ended.on(name, () => { console.log(name); process.nextTick(console.log, 'tick'); });
        }
        ${busy}`;
      assert.deepEqual(await printed(source), ['message', 'online', 'exit', 'tick', 'tick', 'tick']);
    });

    test('loses the output that a failing worker held back, before Node 20', async () => {
      const source = `${worker("console.log('sent'); console.log('held back'); throw 1;")}.on('error', () => {}); ${busy}`;
      assert.deepEqual(await printed(source, 'node18'), ['sent']);
      assert.deepEqual(await printed(source, 'node20'), ['sent', 'held back']);
    });
  });

  test('watchFile looks again one interval after it began, however late its first callback was', async () => {
    const source = `const fs = require('fs');
      setTimeout(console.log, 400, 'timeout');
      fs.watchFile('a', { interval: 300 }, ({ size }) => {
        if (size === 0) return fs.writeFileSync('a', 'a');
        console.log('changed');
        fs.unwatchFile('a');
      });
      for (const end = Date.now() + 200; Date.now() < end; );`;
    assert.equal((await runScript(source, { args: ['--clock', 'virtual'] })).stdout, 'changed\ntimeout\n');
  });

  test('what a search cannot see in a worker is a gap', async () => {
    const source = worker("require('net').connect(1).on('error', () => {})", 'workerData: new SharedArrayBuffer(4)');
    const cwd = temporaryFolder({ 'script.js': source });
    const { gaps } = await phaseloopJson(['races', '--max-runs', '1', 'script.js'], { cwd });
    const ignored = gaps.filter(({ kind }) => kind === 'ignored').map(({ what }) => what);
    assert.match(ignored.join(), /memory that threads share.*sockets between a worker/);
  });

  test("explain shows a worker's steps, at the worker's time", async () => {
    const cwd = temporaryFolder({ 'script.js': worker("setImmediate(() => console.log('inside'))") });
    const { steps } = await phaseloopJson(['explain', 'script.js'], { cwd });
    const immediate = steps.find(({ kind }) => kind === 'immediate');
    assert.deepEqual([immediate.name, immediate.phase], ['setImmediate in worker 1', 'check']);
    assert.ok(immediate.time > 50);
    assert.equal(steps.find(({ stdout }) => stdout === 'inside\n').name, 'output of the worker');
  });

  test("a watcher hears of a worker's change", async () => {
    const source = `const watcher = require('fs').watch('.', (type, name) => { console.log(type, name); watcher.close(); });
      ${worker("require('fs').mkdirSync('made')")};`;
    for (const clock of ['virtual', 'real']) {
      assert.equal((await runScript(source, { args: ['--clock', clock] })).stdout, 'rename made\n');
    }
  });
});
