import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { rewrite } from '../../bindings/rewrite/pipeline.ts';
import { sumOfProgression } from '../../bindings/rewrite/runtime/progression.ts';
import { runScript } from '../support/phaseloop.js';
import { assertLikeNode } from './like_node.js';

const awkwardSyntax = `
class Base { greet() { return 'base'; } static *plain() { yield 0; } }
class Derived extends Base {
  #hidden = 'hidden';
  async *#secret() { yield this.#hidden; }
  static async *['com' + 'puted'](a, b = 2) { yield [a, b, arguments.length]; }
  async /* a comment */ *
  [Symbol.asyncIterator]() { yield super.greet(); yield* this.#secret(); }
}
const named = async function* self(depth) { if (depth) yield* self(depth - 1); yield depth; };
async function* hoisted() {
  rows: for (const row of await [[1, 2], [3]]) for (const cell of row) { yield cell; continue rows; }
  return
}
function* saga() { for (const item of yield 'ask') yield item; }
async function main() {
  let target = {};
  outer: for await (target.value of
    new Derived()) { console.log(target); continue outer; }
  for await (const [a,
    b, count] of Derived.computed(1)) console.log(a, b, count)
  if (target) for await (var depth of named(1)) console.log(depth); else console.log('never');
  for await (const cell of hoisted()) { const cell = 'shadow'; console.log(cell); }
  { await using resource = { async [Symbol.asyncDispose]() { console.log('disposed'); } }
    console.log((await import('node:path')).sep) }
  const steps = saga();
  console.log(steps.next(), steps.next('ab'), named.name, named.length, hoisted, hoisted());
  console.log(/:(\\d+):/.exec(new Error().stack)[1]);
}
main();
`;

describe('the rewrite pipeline', { concurrency: true }, () => {
  test('keeps the meaning of awkward syntax', () => assertLikeNode({ 'main.js': awkwardSyntax }, ['main.js']));

  test('keeps it when async contexts are carried too', () =>
    assertLikeNode({ 'main.js': `require('async_hooks');${awkwardSyntax}` }, ['main.js']));

  test('keeps every line, whichever passes run', () => {
    const passes = ['dynamicImport', 'forAwait', 'using', 'yieldInLoopHead', 'asyncGenerators', 'asyncContext'];
    const linesOf = (text) => text.split('\n').map((line) => line.includes('console.log'));
    for (const pass of passes) {
      const rewritten = rewrite(awkwardSyntax, 'commonjs', 'main.js', [pass]);
      assert.notEqual(rewritten, awkwardSyntax, pass);
      assert.deepEqual(linesOf(rewritten), linesOf(awkwardSyntax), pass);
    }
  });

  test('a skipped loop leaves what the whole loop would', () =>
    assertLikeNode(
      {
        'main.js': `let sum = 0, turns = 0, left = 3000000, text = '', calls = 0;
          for (let i = 0; i < 2e8; i++) sum += i;
          while (left--) turns += 2;
          for (var down = 1e6; down >= 0; down -= 7) {}
          for (var step = 0.5; step < 5000; step++);
          for (let i = 0; i < 2000; i++) text += 1;
          for (let i = 0; i < 2000; i++) (() => calls++)();
          console.log(sum, turns, left, down, step, text.length, calls);`,
      },
      ['main.js'],
    ));

  test('a loop to ten billion takes seconds of virtual time and no real time', async () => {
    const source = 'const start = Date.now(); for (let i = 0; i < 1e10; i++) {} console.log(Date.now() - start);';
    const { stdout, exitCode } = await runScript(source, { args: ['--clock', 'virtual'] });
    assert.equal(exitCode, 0);
    assert.ok(Number(stdout) > 2000 && Number(stdout) < 20_000, stdout);
  });

  test('a skipped sum rounds as the loop does', () => {
    let seed = 1;
    const below = (limit) => {
      seed = (seed * 48271) % 2147483647;
      return seed % limit;
    };
    for (let trial = 0; trial < 300; trial++) {
      const start = (below(3) - 1) * (2 ** (52 + below(5)) - below(1e6) * 16);
      const [first, difference, count] = [below(2e6) - 1e6, below(201) - 100, below(50_000)];
      let total = start;
      for (let term = 0; term < count; term++) total += first + difference * term;
      assert.equal(
        sumOfProgression(start, first, difference, count) + 0,
        total + 0,
        `${[start, first, difference, count]}`,
      );
    }
  });
});
