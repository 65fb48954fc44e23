import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { phaseloopJson, runScript } from '../support/phaseloop.js';

async function report(source, options) {
  const { stdout, stderr, exitCode } = await runScript(source, { args: ['--clock', 'virtual'], ...options });
  return { lines: stdout.split('\n').filter(Boolean), stderr, exitCode };
}

async function statusesOf(source) {
  const { tests } = await phaseloopJson(['races', '--max-seconds', '170', '-e', source]);
  return tests.map(({ status }) => status);
}

describe('test runners', { concurrency: 2 }, () => {
  test('a plain script has no test globals, even with a function named test', async () => {
    const { lines } = await report(`function test(name) { console.log(name, typeof describe); }\ntest('plain');`);
    assert.deepEqual(lines, ['plain undefined']);
  });

  test('an error thrown from a callback fails the running test alone', async () => {
    const { lines } = await report(`
      it('throws later', (done) => { setTimeout(() => { throw new Error('late'); }); });
      it('goes on', () => {});`);
    assert.deepEqual(lines, ['✖ throws later', '    Error: late', '✔ goes on', '1 passed, 1 failed']);
  });

  test("Jest's expect, mocks, each and only", async () => {
    const { lines, exitCode } = await report(`
      describe.only('chosen', () => {
        test.each([[1, 2], [2, 4]])('doubles %i', (given, wanted) => expect(given * 2).toBe(wanted));
        test('spies', async () => {
          expect.assertions(3);
          const spy = jest.spyOn(Math, 'abs').mockReturnValueOnce(9);
          expect(Math.abs(-1)).toEqual(expect.any(Number));
          expect(spy).toHaveBeenCalledWith(-1);
          await expect(Promise.reject(new Error('no'))).rejects.toThrow('no');
        });
      });
      test('left out', () => {});
      setInterval(() => {}, 1000);`);
    assert.deepEqual(lines, [
      '✔ chosen > doubles 1',
      '✔ chosen > doubles 2',
      '✔ chosen > spies',
      '- left out',
      '3 passed, 0 failed, 1 skipped',
    ]);
    assert.equal(exitCode, 0);
  });

  test('a Vitest file in TypeScript imports without an extension and runs tests concurrently', async () => {
    const source = `
      import { describe, expect, it } from 'vitest';
      import { sleep } from './sleep';
      describe.concurrent('both', () => {
        it('slow', async () => { await sleep(50); });
        it('quick', async () => { await sleep(5); expect({ a: 1, b: 2 }).toMatchObject({ a: 1 }); });
      });`;
    const files = { 'sleep.ts': 'export const sleep = (ms: number) => new Promise((done) => setTimeout(done, ms));' };
    const { lines } = await report(source, { name: 'both.test.ts', files });
    assert.deepEqual(lines, ['✔ both > quick', '✔ both > slow', '2 passed, 0 failed']);
  });

  test('module mocks, fake timers and snapshots are refused by name', async () => {
    const { lines, exitCode, stderr } = await report(`
      test('a', () => jest.mock('fs'));
      test('b', () => jest.useFakeTimers());
      test('c', () => expect(1).toMatchSnapshot());`);
    assert.match(lines[1], /jest\.mock\(\).*module mocks/);
    assert.match(lines[3], /jest\.useFakeTimers\(\).*fake timers/);
    assert.match(lines[5], /toMatchSnapshot\(\).*snapshots/);
    assert.deepEqual([lines[0], lines[6], exitCode], ['? a', '0 passed, 0 failed, 3 unsupported', 3]);
    assert.match(stderr, /phaseloop hunt -- npx jest script\.js/);
  });

  test('a file that is refused while it loads has no verdict either', async () => {
    for (const source of [`jest.mock('fs');\ntest('a', () => {});`, `test('a', () => {});\njest.mock('fs');`]) {
      const { exitCode, stderr } = await report(source);
      assert.equal(exitCode, 3);
      assert.match(stderr, /phaseloop hunt -- /);
    }
  });

  test('the tests behind a refused hook are unsupported, and what they leave open holds nothing up', async () => {
    const source = `
      it('is fine', () => {});
      describe('needs a snapshot', () => {
        before(() => { setInterval(() => {}, 1000); require('v8').writeHeapSnapshot(); });
        it('a', () => {});
      });`;
    const { lines, exitCode } = await report(source);
    assert.deepEqual([lines.at(-1), exitCode], ['1 passed, 0 failed, 2 unsupported', 3]);
    assert.deepEqual(await statusesOf(source), ['stable', 'unsupported', 'unsupported']);
  });

  test('a test that only a retry might pass is unsupported, but a retry hides no race', async () => {
    const source = `
      jest.retryTimes(2);
      let tries = 0;
      test('passes the second time', () => expect(++tries).toBe(2));
      test('sleeps and hopes', async () => {
        let found = false;
        require('fs').stat('.', () => { found = true; });
        await new Promise((done) => setTimeout(done, 20));
        expect(found).toBe(true);
      });`;
    assert.deepEqual(await statusesOf(source), ['unsupported', 'flaky']);
  });

  test('a test that always runs out of time is failing, and one that a late error fails is listed once', async () => {
    const source = `
      test('is slow', (done) => { setTimeout(done, 50); }, 20);
      test('leaks', () => { setTimeout(() => expect(1).toBe(2), 5); });
      test('waits', (done) => { setTimeout(done, 100); });`;
    assert.deepEqual(await statusesOf(source), ['failing', 'failing', 'stable']);
  });

  test('the totals come when the last test ends, whatever is still open', async () => {
    for (const prelude of ['', `const { it } = require('node:test');`]) {
      const { lines } = await report(`${prelude}\nit('leaks', () => { setTimeout(console.log, 1000, 'later'); });`);
      assert.deepEqual(lines, ['✔ leaks', '1 passed, 0 failed', 'later']);
    }
  });

  test('node:test has subtests, hooks, skips, time limits and mocks', async () => {
    const { lines, exitCode } = await report(`
      const { test, mock, after } = require('node:test');
      const assert = require('node:assert');
      after(() => console.log('after'));
      test('parent', async (t) => {
        t.beforeEach(() => console.log('each'));
        t.after(() => console.log('parent done'));
        await t.test('one', () => {});
        await t.test('two', () => assert.fail('no'));
      });
      test('skipped', { skip: true }, () => {});
      test('slow', { timeout: 5 }, () => new Promise((done) => setTimeout(done, 50)));
      test('never settles', () => new Promise(() => {}));
      test('mocks', (t) => {
        const add = mock.fn((a, b) => a + b);
        t.mock.method(Math, 'abs', () => 7);
        assert.equal(add(Math.abs(1), 1), 8);
        assert.deepEqual(add.mock.calls[0].arguments, [7, 1]);
      });
      test('restored', () => assert.equal(Math.abs(1), 1));`);
    assert.deepEqual(
      lines.filter((line) => !line.startsWith(' ')),
      [
        ...['each', '✔ parent > one', 'each', '✖ parent > two', 'parent done', '✖ parent', '- skipped', '✖ slow'],
        ...['✖ never settles', '✔ mocks', '✔ restored', 'after', '3 passed, 4 failed, 1 skipped'],
      ],
    );
    assert.equal(exitCode, 1);
  });
});
