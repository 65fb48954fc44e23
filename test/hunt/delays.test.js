// Each kind of delay, on a script that fails if its work takes longer than a generous timer. The time goes into starting
// Node and into sleeping, so each test makes few runs, and several go side by side.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { sanitized } from '../support/phaseloop.js';
import { hunt, racingLines } from './support.js';

/** For what is decided in the preload, which no sanitizer sees. */
const inPreload = { skip: sanitized && 'it tests the preload' };

/**
 * `runs` is too few for narrowing and ten replays, which other tests cover. It leaves none to make up for a run that a
 * busy machine spoils, so the whole hunt gets three attempts.
 */
async function findAllIn(source, { files, env, runs = 7, expected = 1 } = {}) {
  for (let attempt = 1; ; attempt++) {
    const cwd = temporaryFolder({ 'script.js': source, ...files });
    const { findings, exitCode, stderr } = await hunt(['--max-runs', `${runs}`], ['node', 'script.js'], { cwd, env });
    if (findings.length < expected && attempt < 3) continue;
    assert.equal(exitCode, 1, stderr);
    return findings;
  }
}

const findIn = async (source, options) => (await findAllIn(source, options))[0];

async function findNothingIn(source, env) {
  const cwd = temporaryFolder({ 'script.js': source });
  const { findings, places, tried, unconfirmed, exitCode } = await hunt([], ['node', 'script.js'], { cwd, env });
  assert.ok(places > 0);
  // A machine that freezes can make any deadline pass once, and hunt is right to say so.
  const expected = { findings: [], tried: places, exitCode: unconfirmed.length > 0 ? 3 : 0 };
  assert.deepEqual({ findings, tried, exitCode }, expected);
}

/** Checks at once, and so sleeps only if the request is slow. */
const retrying = (tries) => `const fs = require('fs/promises');
  let isDone = false;
  fs.stat('.').then(() => { isDone = true; });
  async function check(left) {
    for (let step = 0; step < 3; step++) await fs.access('.');
    if (isDone || left === 0) process.exit(isDone ? 0 : 1);
    setTimeout(check, 100, left - 1);
  }
  check(${tries});`;

describe('hunt', { concurrency: 5 }, () => {
  test('holds back each kind of request', async () => {
    const requests = [
      ['a file', /fs\.stat/, `require('fs').stat('.', done);`],
      ['a promise', /fs\.mkdir/, `require('fs/promises').mkdir('.').catch(() => done());`],
      ['a name', /DNS lookup/, `require('dns').lookup('localhost', done);`],
      ['a compression', /zlib request/, `require('zlib').gzip('text', done);`],
      ['a secret', /crypto request/, `require('crypto').randomBytes(8, done);`],
      ['a child', /exit/, `require('child_process').spawn('true', { stdio: 'ignore' }).on('exit', () => done());`],
    ];
    const tests = requests.map(
      ([title, , line]) => `test('${title}', (t, end) => {
  let error;
  const limit = setTimeout(() => { error = new Error('late'); }, 350);
  const done = () => { clearTimeout(limit); end(error); };
  ${line}
});`,
    );
    const findings = await findAllIn(`const { test } = require('node:test');\n${tests.join('\n')}`, {
      runs: 13,
      expected: requests.length,
    });
    requests.forEach(([title, cause], index) => {
      const finding = findings.find(({ test }) => test === title);
      assert.match(finding?.cause ?? `nothing for ${title}`, cause);
      assert.deepEqual(racingLines(finding), [`script.js:${6 * index + 4}`, `script.js:${6 * index + 6}`]);
      assert.match(finding.message, /late/);
    });
  });

  test('holds back a request for as long as a few tries, of which a passing run shows only the first', async () => {
    const finding = await findIn(retrying(3), { runs: 16 });
    assert.deepEqual(racingLines(finding), ['script.js:7', 'script.js:3']);
  });

  test('holds back a request in a pool of one thread, with another behind it', inPreload, async () => {
    const finding = await findIn(
      `setTimeout(() => { console.log('late'); process.exit(1); }, 500);
      require('fs').mkdir('.', () => process.exit(0));
      require('fs').mkdir('..', () => {});`,
      { env: { UV_THREADPOOL_SIZE: '1' }, runs: 9 },
    );
    assert.deepEqual(racingLines(finding), ['script.js:1', 'script.js:2']);
    assert.equal(finding.message, 'late');
  });

  test("holds back a socket's data, which then arrives in one piece", inPreload, async () => {
    const finding = await findIn(
      `const net = require('net');
      const server = net.createServer((socket) => socket.once('data', (data) => process.exit(data.length - 1)));
      server.listen(0, '127.0.0.1', () => {
        const client = net.connect(server.address().port, '127.0.0.1', () => {
          client.write('a');
          setTimeout(() => client.write('b'), 200);
        });
      });`,
      { runs: 12 },
    );
    assert.match(finding.cause, /socket's data at script.js:3 was held back/);
  });

  test('holds back a request that races only with a program other than Node', inPreload, async () => {
    const finding = await findIn(
      `const [fs, { spawn }, name] = [require('fs'), require('child_process'), String(process.pid)];
      spawn('sh', ['-c', 'sleep 0.2; test -d $0 || touch $0.late; touch $0.done', name], { stdio: 'ignore' }).unref();
      fs.mkdir(name, () => {
        while (!fs.existsSync(name + '.done')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
        process.exit(fs.existsSync(name + '.late') ? 1 : 0);
      });`,
      { runs: 9 },
    );
    assert.match(finding.cause, /fs.mkdir at script.js:3/);
  });

  test('holds back a request for only as long as one step of a quick chain', async () => {
    const finding = await findIn(
      `const fs = require('fs/promises');
      let steps = 0;
      fs.stat('.').then(() => { process.exitCode = steps >= 1 && steps < 20 ? 1 : 0; });
      setTimeout(async () => { for (; steps < 20; steps++) await fs.access('.'); }, 200);`,
      { runs: 16 },
    );
    assert.deepEqual(racingLines(finding), ['script.js:4', 'script.js:3']);
  });

  test('stalls before a timer is set', inPreload, async () => {
    const finding = await findIn(`setTimeout(() => process.exit(1), 300);\nsetTimeout(() => process.exit(0), 10);`);
    assert.match(finding.cause, /before it set the timer at script.js:2/);
  });

  test('stalls between two clock reads, until the next second', async () => {
    const finding = await findIn(`const start = Date.now();\nprocess.exit(Date.now() - start < 1000 ? 0 : 1);`);
    assert.deepEqual(racingLines(finding), ['script.js:1', 'script.js:2']);
  });

  test('stalls a worker at a message', inPreload, async () => {
    const finding = await findIn(
      `const worker = new (require('worker_threads').Worker)('./worker.js');
      worker.once('message', () => {
        setTimeout(() => process.exit(1), 300);
        worker.on('message', () => process.exit(0)).postMessage('ping');
      });`,
      {
        files: {
          'worker.js': `const { parentPort: port } = require('worker_threads');
            port.on('message', () => port.postMessage('pong')).postMessage('ready');`,
        },
        runs: 12,
      },
    );
    assert.match(finding.cause, /message to the worker/);
  });

  test('finds nothing in a script that polls', () =>
    findNothingIn(`let isDone = false;
      require('fs').stat('.', () => { isDone = true; });
      (async () => {
        const deadline = Date.now() + 1000;
        while (!isDone && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, 5));
        process.exit(isDone ? 0 : 1);
      })();`));

  test('finds nothing in a script that tries again for long enough', inPreload, () => findNothingIn(retrying(30)));

  test('finds nothing in orders that Node guarantees', inPreload, () =>
    findNothingIn(`const seen = [];
      process.on('exit', () => { process.exitCode = seen.join() === 'tick,immediate,first,second' ? 0 : 1; });
      require('fs').stat('.', () => {
        setTimeout(() => seen.push('first'), 5);
        setTimeout(() => seen.push('second'), 5);
        setImmediate(() => seen.push('immediate'));
        process.nextTick(() => seen.push('tick'));
      });`),
  );

  test('keeps the order of a pool with one thread', inPreload, () =>
    findNothingIn(
      `const seen = [];
      process.on('exit', () => { process.exitCode = seen.join() === '1,2,3,4' ? 0 : 1; });
      require('fs').mkdir('.', () => seen.push(1));
      require('crypto').pbkdf2Sync('a', 'b', 1, 8, 'sha256');
      require('assert').throws(() => require('fs').fsync(-1, () => {}));
      require('crypto').randomBytes(8, () => seen.push(2));
      require('zlib').createGzip().write('text', () => seen.push(3));
      require('fs/promises').access('.').then(() => seen.push(4));`,
      { UV_THREADPOOL_SIZE: '1' },
    ),
  );

  test('keeps the order of a pool whose other threads are taken', inPreload, () =>
    findNothingIn(
      `const [fs, pipe] = [require('fs'), String(process.pid)];
      require('child_process').execFileSync('mkfifo', [pipe]);
      fs.open(pipe, 'r', () => {});
      fs.mkdir(pipe + '.made', () => {});
      fs.rmdir(pipe + '.made', (error) => {
        process.exitCode = error ? 1 : 0;
        fs.openSync(pipe, 'r+');
      });`,
      { UV_THREADPOOL_SIZE: '2' },
    ),
  );
});
