// The WebAssembly engine has an older QuickJS and another C library. What differs is supplied, or refused by name.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { execute, phaseloop } from '../support/phaseloop.js';
import { inThread } from './engines.js';

const onWasm = (path, ...flags) => inThread(['run', '--clock', 'virtual', ...flags, path]);

/** A script that prints the value of each expression, or the name of its error. */
const printing = (expressions) =>
  expressions.map((each) => `try { console.log(${each}); } catch (error) { console.log(error.name); }`).join('\n');

async function assertAsOnNode(files) {
  const path = join(temporaryFolder(files), Object.keys(files)[0]);
  const [ours, real] = await Promise.all([onWasm(path), execute(process.execPath, [path])]);
  assert.notEqual(real.stdout, '', real.stderr);
  assert.equal(ours.stdout, real.stdout, ours.stderr);
}

describe('on the WebAssembly engine', () => {
  test("the newer built-ins give Node's results", () =>
    assertAsOnNode({
      'a.js': `function* logged() { try { for (let n = 0; ; n++) { console.log('gives', n); yield n; } } finally { console.log('closed'); } }
const [a, b] = [new Set([3, 1, 2]), new Set([2, 4, 3, 5])];
${printing([
  'logged().drop(1).filter((n) => n % 2).map((n, index) => [n, index]).take(2).toArray()',
  'logged().flatMap((n) => [n, -n]).find((n) => n < 0)',
  'logged().some((n) => n > 1), logged().every((n) => n < 1), logged().take(0).next()',
  '[1, 2, 3].values().reduce((sum, n, index) => sum + n * index)',
  '[].values().reduce((sum) => sum)',
  '[1].values().take(-1)',
  '[1].values().flatMap(() => "text").next()',
  'Iterator.from({ next: () => ({ value: 7 }) }).take(2).toArray(), String([].values().map(String))',
  'new Iterator()',
  'new (class extends Iterator {})() instanceof Iterator',
  ...['union', 'intersection', 'difference', 'symmetricDifference', 'isSubsetOf', 'isSupersetOf', 'isDisjointFrom'].map(
    (name) => `a.${name}(b), b.${name}(a), a.${name}(new Map([[1]]))`,
  ),
  'a.union([1])',
  'RegExp.escape("a.b-c d\\n😀")',
  'Error.isError(new RangeError()), Error.isError({ __proto__: Error.prototype })',
  '((buffer) => [buffer.transfer(2).byteLength, buffer.detached])(new ArrayBuffer(4))',
])}
Promise.try(() => 1).then(() => console.log('tried'));
Promise.try(async () => 1).then(() => console.log('tried a promise'));
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3));`,
    }));

  test("those that Node 24 lacks give the native program's", async () => {
    const source = printing([
      'Iterator.concat([1], new Set([2])).toArray()',
      'Iterator.concat(1)',
      '((map) => [map.getOrInsert(1, 2), map.getOrInsert(1, 3), map.getOrInsertComputed(4, (key) => -key)])(new Map())',
      'new WeakMap().getOrInsert(1, 2)',
    ]);
    const path = join(temporaryFolder({ 'a.js': source }), 'a.js');
    const { stdout } = await phaseloop(['run', '--host', 'node26', path]);
    assert.match(stdout, /^\[ 1, 2 \]/);
    assert.equal((await onWasm(path, '--host', 'node26')).stdout, stdout);
  });

  test('modules take import attributes, and strings as names', () =>
    assertAsOnNode({
      'a.mjs': `import data from './data.json' with { type: 'json' };
import { 'a-b' as named, 'all of it' as all } from './b.mjs';
import { 'c d' as common } from './c.cjs';
console.log(data, named, all.e, common);`,
      'b.mjs': "const a = 1;\nexport { a as 'a-b' };\nexport * as 'all of it' from './c.cjs';",
      'c.cjs': "exports['c d'] = 2;\nexports.e = 3;",
      'data.json': '[4]',
    }));

  test("a module that waited for another's top-level await can be imported again", () =>
    assertAsOnNode({
      'a.mjs': "await import('./waits.mjs');\nawait import('./later.mjs');",
      'slow.mjs': "await 0;\nconsole.log('slow');",
      'waits.mjs': "import './slow.mjs';\nconsole.log('waits');",
      'later.mjs': "import './waits.mjs';\nconsole.log('later');",
    }));

  test("imports that fail together do so in the native program's order", async () => {
    const folder = temporaryFolder({
      'a.mjs': "for (const name of ['./above.mjs', './fails.mjs']) import(name).catch(() => console.log(name));",
      'above.mjs': "import './fails.mjs';",
      'fails.mjs': 'await new Promise((done) => setTimeout(done, 100));\nthrow new Error();',
    });
    const args = ['races', '--json', join(folder, 'a.mjs')];
    const [ours, native] = await Promise.all(
      [inThread, phaseloop].map(async (run) => JSON.parse((await run(args)).stdout)),
    );
    assert.deepEqual(ours.orders, native.orders);
    // It is not that of every Node.
    for (const { gaps } of [ours, native]) assert.match(gaps[0].what, /import\(\) that fail together/);
  });

  test("a file's errors are Linux's", () =>
    assertAsOnNode({
      'a.js': `const fs = require('fs');
for (const path of [__dirname, __dirname + '/none', __filename + '/below']) {
  try { fs.readFileSync(path); } catch ({ code, errno }) { console.log(code, errno); }
}`,
    }));

  test('what is left is a gap, even if the script catches the error', async () => {
    for (const [expression, what] of [
      ['new Float16Array(1)', /Float16Array/],
      ['new ArrayBuffer(1, { maxByteLength: 2 })', /maxByteLength/],
      ["new RegExp('a', 'v')", /regular expressions/],
    ]) {
      const { stdout, exitCode } = await inThread([
        'races',
        '--json',
        '--check',
        '-e',
        `try { ${expression}; } catch {}`,
      ]);
      const { complete, gaps } = JSON.parse(stdout);
      assert.deepEqual([complete, exitCode, gaps[0].kind], [false, 3, 'unsupported']);
      assert.match(gaps[0].what, what);
    }
  });
});
