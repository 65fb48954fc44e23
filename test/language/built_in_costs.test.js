// Built-ins take virtual time by the size of their input. The bounds are wide, so that they outlive a new measurement.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { phaseloop, phaseloopJson, runScript } from '../support/phaseloop.js';

const virtual = ['--clock', 'virtual', '--max-seconds', '150'];

async function millisecondsOf(setUp, work) {
  const source = `const fs = require('fs'), crypto = require('crypto'), bytes = Buffer.alloc(4e6); ${setUp};
    (async () => {
      const start = process.hrtime.bigint();
      ${work};
      console.log(Number(process.hrtime.bigint() - start) / 1e6);
    })();`;
  const { stdout, stderr } = await runScript(source, { args: virtual });
  assert.equal(stderr, '');
  return Number(stdout);
}

describe('on the virtual clock', { concurrency: true }, () => {
  const file = "fs.writeFileSync('a', bytes)";
  const numbers = 'const numbers = Array.from({ length: 5e4 }, Math.random)';
  const lists = "const lists = Array(3e4).fill([1, 'a']), json = JSON.stringify(lists)";
  for (const [least, most, setUp, work] of [
    [2, 12, '', "crypto.createHash('sha512').update(bytes)"],
    [1, 8, '', "crypto.createHmac('sha256', 'key').update(bytes).digest()"],
    [1, 9, '', "await crypto.webcrypto.subtle.digest('SHA-256', bytes)"],
    [0, 0.1, "const hash = crypto.createHash('md5').update(bytes)", 'hash.copy().digest()'],
    [3, 20, lists, 'JSON.parse(json)'],
    [3, 20, `${lists}, read = Buffer.from(json)`, 'JSON.parse(read)'],
    [1, 10, lists, 'JSON.stringify(lists)'],
    [0, 1, "const json = JSON.stringify('\",'.repeat(1e5))", 'JSON.parse(json)'],
    [2, 15, numbers, 'new Float64Array(numbers).sort()'],
    [5, 40, numbers, 'numbers.toSorted((a, b) => a - b)'],
    [0.2, 4, `${numbers}.sort((a, b) => a - b)`, 'numbers.sort((a, b) => a - b)'],
    [1, 8, '', 'Buffer.concat([bytes])'],
    [1, 8, '', 'Buffer.from(bytes)'],
    [0, 0.1, '', 'bytes.fill(1, 10, 20); bytes.indexOf(1); new Uint8Array(bytes.buffer).fill(0, -5)'],
    [0.1, 1.5, '', "bytes.toString('base64', 0, 4e5)"],
    [0.5, 8, file, "fs.readFileSync('a')"],
    [0.5, 8, '', "fs.writeFileSync('a', bytes)"],
    [1, 9, `${file}; const { copyFile } = fs.promises`, "await copyFile('a', 'b')"],
    [0, 0.3, "fs.writeFileSync('a', 'small')", "fs.readSync(fs.openSync('a'), bytes)"],
    [15, 150, '', 'new Headers()'],
    [0, 0.5, 'new Response()', 'new Headers()'],
  ]) {
    test(`${work} takes ${least} to ${most} ms`, async () => {
      const taken = await millisecondsOf(setUp, work);
      assert.ok(taken >= least && taken <= most, `${taken} ms`);
    });
  }

  test('a timer is overdue after a long hash', async () => {
    const code = `setTimeout(() => console.log('timeout'), 4);
      require('crypto').createHash('sha512').update(Buffer.alloc(2e7)).digest();
      setTimeout(() => console.log('after'), 1);`;
    const { orders } = await phaseloopJson(['races', '--max-seconds', '150', '-e', code]);
    assert.deepEqual(
      orders.map(({ stdout }) => stdout),
      ['timeout\nafter\n'],
    );
  });

  test('only the first fetch loses to a timer of 20 ms', async () => {
    const code = `const server = require('http').createServer((_, response) => response.end('ok'));
      server.listen(0, '127.0.0.1', async () => {
        for (const _ of [1, 2]) {
          const reply = fetch('http://127.0.0.1:' + server.address().port).then((response) => response.text());
          console.log(await Promise.race([reply, new Promise((done) => setTimeout(done, 20, 'timed out'))]));
          await reply;
        }
        process.exit();
      });`;
    assert.equal((await phaseloop(['run', ...virtual, '-e', code])).stdout, 'timed out\nok\n');
  });

  test('a script cannot tell that its built-ins are measured', async () => {
    const code = `const seen = [];
      const watched = new Proxy([2, 1], { get: (target, key) => (seen.push(key), target[key]) });
      Array.prototype.sort.call(watched);
      const gone = new Uint8Array(4);
      structuredClone(gone.buffer, { transfer: [gone.buffer] });
      try { gone.sort(); } catch (error) { seen.push(error.name); }
      const methods = [JSON.stringify, [].sort, ''.split, gone.set, gone.slice, Buffer.concat];
      console.log(seen, methods.map(({ name, length }) => name + length), JSON.stringify(), [3, 1].sort(undefined));`;
    const [real, measured] = await Promise.all([[], virtual].map((args) => phaseloop(['run', ...args, '-e', code])));
    assert.match(real.stdout, /TypeError/);
    assert.deepEqual(measured, real);
  });
});
