import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { binary, execute, phaseloop, phaseloopJson, sanitized } from '../support/phaseloop.js';

const race = `setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));\n`;
const cwd = temporaryFolder({
  'a.js': race,
  "it's here.js": race,
  'logged.js': `console.log('added');\n${race}`,
  'plain.js': `console.log('only');`,
  'many.js': `for (let i = 0; i < 12; i++) setTimeout(() => { console.log(i); setImmediate(() => console.log(-i)); }, 12 - i);`,
});
const patient = ['--timeout', '170', '--max-seconds', '170'];
const races = (...args) => phaseloop(['races', ...patient, ...args], { cwd });
const search = (...args) => phaseloopJson(['races', ...patient, ...args], { cwd });
const outputs = ({ orders }) => orders.map(({ stdout }) => stdout);

describe('races', { concurrency: 2 }, () => {
  test('lists both orders, the cause, and a command that a shell can run', async () => {
    const { stdout } = await races("it's here.js");
    assert.match(
      stdout.replace(/\s+/g, ' '),
      /1 ms passed between the timer at it's here\.js:1 and the first timers phase/,
    );
    assert.ok(!stdout.includes('\u001b'));
    const command = [...stdout.matchAll(/Replay: phaseloop (.*)/g)][1][1];
    assert.equal((await execute('sh', ['-c', `"$0" ${command}`, binary], { cwd })).stdout, 'timeout\nimmediate\n');
  });

  test('five sources have exactly two orders', async () => {
    const found = await phaseloopJson(['races', ...patient, 'test/cases/seed-race-five-sources.js']);
    assert.deepEqual(outputs(found), ['5\n3\n4\n1\n2\n', '5\n3\n4\n2\n1\n']);
    assert.equal(found.complete, true);
  });

  test('the quoted pre-11 walk-through happens on Node 10 and never on Node 24', async () => {
    const quoted = 'n1 p1 p2 t1 t2 n2 n3 n4 p3 i1 i2 i3 n4 n5 p4 p5 t3 t4 t5 t6 i4';
    const ask = async (host) =>
      (
        await phaseloopJson([
          'races',
          ...patient,
          '--host',
          host,
          '--expect',
          quoted,
          'test/cases/seed-race-nested-phases.js',
        ])
      ).expect;
    assert.equal((await ask('node10')).verdict, 'sometimes');
    assert.deepEqual(
      { ...(await ask('node')), possible: [] },
      { verdict: 'never', matched: 4, expected: 't2', possible: [] },
    );
  });

  test('--expect takes commas, line ends and a final ...', async () => {
    assert.match((await races('--expect', 'timeout,\r\n immediate', 'a.js')).stdout, /^Sometimes\.[\s\S]*--schedule/);
    assert.match((await races('--expect', 'added ...', 'logged.js')).stdout, /^Always\./);
    assert.match((await races('--expect', 'timeout', 'a.js')).stdout, /^Never\.[\s\S]*comes 'immediate', not the end/);
  });

  test('--check tells one order, several, a failing one and no answer apart', async () => {
    const check = async (...args) => (await races('--check', ...args)).exitCode;
    assert.equal(await check('plain.js'), 0);
    assert.equal(await check('a.js'), 1);
    assert.equal(await check('-e', 'process.exitCode = 4'), 1);
    assert.equal(await check('--max-runs', '1', 'a.js'), 3);
  });

  test('many orders are summed up as the lines that race', async () => {
    const { stdout } = await races('--max-runs', '300', 'many.js');
    assert.match(stdout.replace(/\s+/g, ' '), /incomplete.*--max-runs.*seeded sample.*Races: .* can come before /);
    assert.ok(stdout.split('\n').length < 140);
  });

  test('the result is the same for any number of jobs', async () => {
    const [alone, together] = await Promise.all(
      ['1', '3'].map((jobs) => search('--max-runs', sanitized ? '40' : '300', '--jobs', jobs, 'many.js')),
    );
    assert.deepEqual(alone, together);
  });

  test('Ctrl-C prints what was found', async () => {
    // The child reaches the search's own process through its worker, so the signal comes while it searches.
    const source = `${race}require('child_process').execSync('kill -INT $(cat pid)');`;
    const folder = temporaryFolder({ 'a.js': source });
    const child = spawn('sh', ['-c', 'echo $$ > pid; exec "$0" races --json --allow-effects --jobs 1 a.js', binary], {
      cwd: folder,
    });
    const [printed, [exitCode]] = await Promise.all([text(child.stdout), once(child, 'close')]);
    assert.equal(exitCode, 0);
    assert.equal(JSON.parse(printed).stoppedBy, 'interrupted');
  });

  test("a script's control characters are escaped in the report", async () => {
    const { stdout } = await races('-e', 'console.log("\\u001b[2J")');
    assert.ok(!stdout.includes('\u001b'));
  });
});

describe('replay', { concurrency: 2 }, () => {
  const rare = search('a.js').then(({ orders }) => orders[1].schedule);
  const replay = async (file, token, ...args) =>
    phaseloop(['run', '--schedule', token ?? (await rare), ...args, file], { cwd });

  test('a token outlives an added log line', async () => {
    assert.deepEqual(await replay('logged.js'), {
      stdout: 'added\ntimeout\nimmediate\n',
      stderr: '',
      exitCode: 0,
      signal: null,
    });
  });

  test('a token names its host', async () => {
    const [{ schedule }] = (await search('--legacy', '-e', 'console.log(process.version)')).orders;
    assert.match(
      (await phaseloop(['run', '--schedule', schedule, '-e', 'console.log(process.version)'])).stdout,
      /^v10\./,
    );
  });

  test('one that is damaged, or for another script or host, is refused before any output', async () => {
    const refusals = [
      [await replay('a.js', (await rare).slice(0, -1)), /damaged/],
      [await replay('a.js', 'nonsense'), /not a schedule token/],
      [await replay('plain.js'), /does not fit plain\.js: the run never comes to the first timers phase/],
      [await replay('a.js', undefined, '--legacy'), /for node24, not node10/],
    ];
    for (const [{ stdout, stderr, exitCode }, reason] of refusals) {
      assert.deepEqual([stdout, exitCode], ['', 2]);
      assert.match(stderr, reason);
    }
  });

  test('one whose callbacks come out in another order says so', async () => {
    assert.match((await replay('many.js')).stderr, /another order/);
  });
});

describe('runaways', { concurrency: 2 }, () => {
  const small = [
    '--max-operations',
    '1000000',
    '--max-microtasks',
    '20000',
    '--max-waits',
    '500',
    '--max-memory',
    '32MB',
    '--max-output',
    '64KB',
  ];
  const runaways = [
    ['while (true);', 'synchronous-loop', /endless synchronous loop near \[eval\]:[12]/],
    [
      '(async () => { await 0; for (;;); })().catch(() => console.log("escaped"));',
      'synchronous-loop',
      /synchronous loop/,
    ],
    [
      'setTimeout(() => {});\n(function again() { process.nextTick(again); })();',
      'endless-ticks',
      /ticks come from \[eval\]:3.*Starved: the timer at \[eval\]:2/,
    ],
    [
      'setImmediate(() => {});\n(async () => { for (;;) await 0; })();',
      'endless-jobs',
      /Starved: the immediate at \[eval\]:2/,
    ],
    ['setInterval(() => {}, 1000);', 'endless-loop', /Still running: the interval at \[eval\]:2/],
    ['require("net").createServer().listen(0);', 'waits-forever', /server/],
    ['const all = []; for (;;) try { all.push(new Array(1e5).fill(0)); } catch {}', 'memory', /out of memory/],
  ];
  for (const [code, limit, words] of runaways) {
    test(`${code} is stopped as ${limit}, with its output kept`, async () => {
      const args = [...small, '-e', `console.log('before');\n${code}`];
      const [{ stdout, exitCode, stoppedBy }] = (await search(...args)).orders;
      assert.deepEqual({ stdout, exitCode, stoppedBy }, { stdout: 'before\n', exitCode: null, stoppedBy: limit });
      assert.match((await races(...args)).stdout.replace(/\s+/g, ' '), words);
    });
  }
});
