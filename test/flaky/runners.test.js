import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { runScript } from '../support/phaseloop.js';

async function report(source, options) {
  const { stdout, exitCode } = await runScript(source, { args: ['--clock', 'virtual'], ...options });
  return { lines: stdout.split('\n').filter(Boolean), exitCode };
}

describe('test runners', { concurrency: 2 }, () => {
  test('a plain script has no test globals, even with a function named test', async () => {
    const { lines } = await report(`function test(name) { console.log(name, typeof describe); }\ntest('plain');`);
    assert.deepEqual(lines, ['plain undefined']);
  });

  test("Mocha's hooks nest, share `this`, and take done and time limits", async () => {
    const { lines, exitCode } = await report(`
      const say = (word) => () => console.log(word);
      describe('outer', function () {
        before(function () { this.shared = 1; });
        beforeEach(say('outer each'));
        after(say('after'));
        describe('inner', () => {
          beforeEach(say('inner each'));
          it('sees this', function (done) { setTimeout(done, 10, this.shared === 1 ? null : new Error('lost')); });
        });
        it('is slow', function (done) { this.timeout(20); setTimeout(done, 50); });
        it('skips', function () { this.skip(); });
        it('is pending');
      });`);
    assert.deepEqual(lines, [
      ...['outer each', 'inner each', '✔ outer > inner > sees this'],
      ...['outer each', '✖ outer > is slow', '    Error: Timed out after 20 ms'],
      ...['outer each', '- outer > skips', '- outer > is pending', 'after', '1 passed, 1 failed, 2 skipped'],
    ]);
    assert.equal(exitCode, 1);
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
    const { lines } = await report(`
      test('a', () => jest.mock('fs'));
      test('b', () => jest.useFakeTimers());
      test('c', () => expect(1).toMatchSnapshot());`);
    assert.match(lines[1], /jest\.mock\(\).*module mocks/);
    assert.match(lines[3], /jest\.useFakeTimers\(\).*fake timers/);
    assert.match(lines[5], /toMatchSnapshot\(\).*snapshots/);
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
