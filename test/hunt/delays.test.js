// Each kind of delay, on a plain script that fails if its work takes longer than a generous timer.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { hunt, racingLines } from './support.js';

const deadline = `const limit = setTimeout(() => { console.log('late'); process.exit(1); }, 500);
const done = () => process.exit(0);`;

// Too few runs for narrowing and ten replays, which other tests cover.
const briefly = ['--max-runs', '10'];

async function findIn(source, files = {}, flags = briefly) {
  const cwd = temporaryFolder({ 'script.js': source, ...files });
  const { findings, exitCode, stderr } = await hunt(flags, ['node', 'script.js'], { cwd });
  assert.equal(exitCode, 1, stderr);
  return findings[0];
}

describe('hunt holds back', { concurrency: 3 }, () => {
  const requests = {
    'a file request': [/fs\.stat/, `require('fs').stat('.', done);`],
    'a file request that gives a promise': [/fs\.mkdir/, `require('fs/promises').mkdir('.').catch(done);`],
    'a DNS lookup': [/DNS lookup/, `require('dns').lookup('localhost', done);`],
    'a zlib request': [/zlib request/, `require('zlib').gzip('text', done);`],
    'a crypto request': [/crypto request/, `require('crypto').randomBytes(8, done);`],
    "a child's exit": [/exit/, `require('child_process').spawn('true', { stdio: 'ignore' }).on('exit', done);`],
  };
  for (const [name, [cause, line]] of Object.entries(requests)) {
    test(name, async () => {
      const finding = await findIn(`${deadline}\n${line}`);
      assert.match(finding.cause, cause);
      assert.deepEqual(racingLines(finding), ['script.js:1', 'script.js:3']);
      assert.equal(finding.message, 'late');
    });
  }

  test("a socket's data, which then arrives in one piece", async () => {
    const finding = await findIn(
      `const net = require('net');
      const server = net.createServer((socket) => socket.once('data', (data) => process.exit(data.length - 1)));
      server.listen(0, '127.0.0.1', () => {
        const client = net.connect(server.address().port, '127.0.0.1', () => {
          client.write('a');
          setTimeout(() => client.write('b'), 200);
        });
      });`,
      {},
      ['--max-runs', '14'],
    );
    assert.match(finding.cause, /socket's data at script.js:3 was held back/);
  });

  test('a request that races only with a program other than Node', async () => {
    const finding = await findIn(
      `require('child_process').spawn('sh', ['-c', 'sleep 0.2; test -d made || touch late'], { stdio: 'ignore' }).unref();
      require('fs').mkdir('made', () => setTimeout(() => {
        const isLate = require('fs').existsSync('late');
        for (const name of ['made', 'late']) require('fs').rmSync(name, { recursive: true, force: true });
        process.exit(isLate ? 1 : 0);
      }, 300));`,
    );
    assert.match(finding.cause, /fs.mkdir at script.js:2/);
  });

  test('a request for only as long as one step of a quick chain', async () => {
    const finding = await findIn(
      `const fs = require('fs/promises');
      let steps = 0;
      fs.stat('.').then(() => { process.exitCode = steps >= 1 && steps < 20 ? 1 : 0; });
      setTimeout(async () => { for (; steps < 20; steps++) await fs.access('.'); }, 200);`,
      {},
      ['--max-runs', '20'],
    );
    assert.deepEqual(racingLines(finding), ['script.js:4', 'script.js:3']);
  });
});

describe('hunt stalls', { concurrency: 3 }, () => {
  test('before a timer is set', async () => {
    const finding = await findIn(`setTimeout(() => process.exit(1), 300);\nsetTimeout(() => process.exit(0), 10);`);
    assert.match(finding.cause, /before it set the timer at script.js:2/);
  });

  test('between two clock reads, until the next second', async () => {
    const finding = await findIn(`const start = Date.now();\nprocess.exit(Date.now() - start < 1000 ? 0 : 1);`);
    assert.deepEqual(racingLines(finding), ['script.js:1', 'script.js:2']);
  });

  test('a worker at a message', async () => {
    const finding = await findIn(
      `const worker = new (require('worker_threads').Worker)('./worker.js');
      worker.once('message', () => {
        setTimeout(() => process.exit(1), 300);
        worker.on('message', () => process.exit(0)).postMessage('ping');
      });`,
      {
        'worker.js': `const { parentPort: port } = require('worker_threads');
          port.on('message', () => port.postMessage('pong')).postMessage('ready');`,
      },
      ['--max-runs', '14'],
    );
    assert.match(finding.cause, /message to the worker/);
  });
});

describe('hunt finds nothing', { concurrency: 3 }, () => {
  const sound = {
    'in a script that polls': `let isDone = false;
      require('fs').stat('.', () => { isDone = true; });
      (async () => {
        const deadline = Date.now() + 1000;
        while (!isDone && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, 5));
        process.exit(isDone ? 0 : 1);
      })();`,
    'in orders that Node guarantees': `const seen = [];
      process.on('exit', () => { process.exitCode = seen.join() === 'tick,immediate,first,second' ? 0 : 1; });
      require('fs').stat('.', () => {
        setTimeout(() => seen.push('first'), 5);
        setTimeout(() => seen.push('second'), 5);
        setImmediate(() => seen.push('immediate'));
        process.nextTick(() => seen.push('tick'));
      });`,
  };
  for (const [name, source] of Object.entries(sound)) {
    test(name, async () => {
      const cwd = temporaryFolder({ 'script.js': source });
      const { findings, places, tried, exitCode } = await hunt([], ['node', 'script.js'], { cwd });
      assert.ok(places > 0);
      assert.deepEqual({ findings, tried, exitCode }, { findings: [], tried: places, exitCode: 0 });
    });
  }
});
