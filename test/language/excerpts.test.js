// The parser sees only an excerpt of each source. What comes out must be what the passes make of the whole.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { rewrite } from '../../bindings/rewrite/pipeline.ts';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, root } from '../support/phaseloop.js';
import { assertLikeNode } from './like_node.js';

const allPasses = 'dynamicImport countingLoops forAwait using yieldInLoopHead asyncGenerators asyncContext'.split(' ');
const callsForAllPasses = `\nasync () => { using a = b; for await (a of import('c')) for (;;) 1e9; };`;

async function assertRewrittenAsWhole(bodies) {
  const sources = bodies.map((body) => `module.exports = function () {\n${body}\n};${callsForAllPasses}`);
  const cwd = temporaryFolder({
    ...Object.fromEntries(sources.map((source, index) => [`${index}.cjs`, source])),
    'main.cjs': `require('async_hooks');
      console.log(JSON.stringify(Array.from({ length: ${sources.length} }, (_, i) => String(require('./' + i + '.cjs')))));`,
  });
  const { stdout, stderr } = await phaseloop(['run', 'main.cjs'], { cwd });
  assert.equal(stderr, '');
  for (const [index, text] of JSON.parse(stdout).entries()) {
    const whole = rewrite(sources[index], 'commonjs', join(cwd, `${index}.cjs`), allPasses);
    assert.equal(text, whole.slice('module.exports = '.length, whole.lastIndexOf(';\nasync')));
  }
}

// E is an expression, S a statement and B several. A is the body of an async function, and G of an async generator.
const expressions = [
  'a',
  'f(E, E, E, E)',
  '[E, , E, E]',
  '({ a, b: E, c() { B }, d: E, import(x) { B } })',
  'a / b / E',
  'f(of / 2) + f(E / 2)',
  '/[{)]"/.test(E)',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is source code.
  '`}${E}{${E}`',
  '"{ await"',
  "import('x')",
  '(function () { B })',
  '(() => { B })',
  '(async () => { A })',
  '(async (x) => await E)',
  '(async function* () { G })',
  '(E, E, E)',
  'a.await.for',
  '(class extends f(E) { #p = E; m() { this.#p; B } async n() { A } static async *[E]() { super.x; G } z = {}\n y() {} })',
];
const statements = [
  'a = E;',
  'a = E\n',
  'a = {}\n',
  ';(E);',
  'var v = E, w = async function* () { G }, x = E, y;',
  '{ B }',
  '// }\n',
  'if (E) a = E; else { B }',
  'if (a) a, E, b; else c, d;',
  'do a = E; while (E);',
  'try { B } catch { B } finally { B }',
  'switch (E) { case 1: a; B case 2: b; B default: B }',
  'for (i = 0, j = 0; i < n; i++, j++) { B }',
  'return E;',
  'for (let i = 0; i < n; i++) { sum += i; Math.max(a, b, c); }',
  'while (n--) a++, b++, c++;',
  "'text';",
  '{ function f() { "use strict"; B } }',
  '{ async function* g(a, b = E) { G } }',
  '{ a; using u = E, v = E, w = E; B }',
  '{ function* g() { a; for (const { x } of f(a, yield E, b)) { B } b; } }',
];
const asyncStatements = [
  'await E;',
  'for await (const { x, y, z } of E) { A }',
  'for await (a of E) a, E, b;',
  'try { A } catch (e) { A }',
  'if (a) for await (a of b) if (c) d; else e;',
  '{ await using r = E; A }',
];

function generatedPrograms(count) {
  let seed = 7;
  const pick = (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[seed % choices.length];
  };
  const several = (choices) => Array.from({ length: pick([0, 1, 3, 5]) }, () => pick(choices)).join(pick(['', '\n']));
  const expansions = {
    E: () => pick(expressions),
    B: () => several(statements),
    A: () => several([...statements.slice(0, 12), ...asyncStatements]),
    G: () => several(['yield E;', 'yield* E;', 'return E;', 'a;', ...asyncStatements]),
  };
  const expand = (text, depth) =>
    text.replace(/\b[EBAG]\b/g, (hole) =>
      depth > 0 ? expand(expansions[hole](), depth - 1) : hole === 'E' ? 'a' : '',
    );
  const programs = Array.from({ length: count }, () => expand('B\nB', 3));
  // Where a semicolon is left out, the next statement may join on.
  return programs.filter((body) => rewrite(`(function () {${body}\n})`, 'commonjs', '', []) !== undefined);
}

describe('an excerpt', { concurrency: true }, () => {
  test('of a generated program is rewritten as the whole would be', () => {
    const programs = generatedPrograms(100);
    assert.ok(programs.length > 50);
    return assertRewrittenAsWhole(programs);
  });

  test('of a real package is too', () => {
    const files = ['bottleneck/light.js', 'async/dist/async.js', 'async/dist/async.min.js'];
    return assertRewrittenAsWhole(files.map((file) => readFileSync(join(root, 'node_modules', file), 'utf8')));
  });

  test('gives way to the whole source where the lexer is misled, or a comment looks like a cut', () =>
    assertRewrittenAsWhole([
      'var yield = 4; f(yield / 2) / import("x");',
      '/*@phaseloop-cut 0*/ f({ a }, import("x"));',
    ]));

  test('does not make a loop look empty', () =>
    assertLikeNode(
      {
        'main.js': `const seen = []; import('path'); console.log(f()); function f() { import('path');
          for (let i = 0; i < 100000; i++) { seen.push(i); } return (import('path'), seen.length); }
          for (let i = 0; i < 100000; i++) { process.exitCode = 0; if (i === 5) console.log(i); }`,
      },
      ['main.js'],
    ));

  test('shows the names that a CommonJS module exports', () =>
    assertLikeNode(
      {
        'main.mjs':
          "import * as all from './all.cjs'; console.log(Object.keys(all).filter((key) => key.length === 1));",
        'all.cjs': `'use strict'; f(); f();
          function f() { f.x = 1; if (f) { f.y = 2, exports.a = 1, f.z = 3; } return f; }
          Object.defineProperty(exports, 'b', { enumerable: true, get: function () { return f.x; } }); f();
          var _c = require('./c.cjs'); f();
          Object.keys(_c).forEach(function (key) {
            if (key === 'default' || key === '__esModule') return;
            exports[key] = _c[key];
          }); f();`,
        'c.cjs': 'const c = 1, d = 2, e = 3; module.exports = { c, d, e }; c;',
      },
      ['main.mjs'],
    ));

  test('shows whether an await is at the top level', () =>
    assertLikeNode(
      {
        'main.cjs': `for (const file of ['./inner.mjs', './outer.mjs']) {
          try { console.log(require(file).a); } catch (error) { console.log(error.code); } }`,
        'inner.mjs': 'let b; let a = 1; const f = { b, async g() { await a; }, a }; export { a }; b;',
        'outer.mjs': 'let b; let a = 1; if (a) { b; a, await a, b; b; } export { a }; b;',
      },
      ['main.cjs'],
    ));
});
