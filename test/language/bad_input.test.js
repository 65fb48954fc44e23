import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { execute, phaseloop, runScript } from '../support/phaseloop.js';

describe('a script gives one result however it was saved', { concurrency: true }, () => {
  const body = 'async function* é() {\n  yield "é文";\n}\né().next().then(({ value }) => console.log(value));\n';
  const forms = {
    clean: (text) => text,
    'a byte order mark': (text) => `\ufeff${text}`,
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    'a mark and a shebang': (text) => `\ufeff#!/usr/bin/env node\r\n${text}`,
    'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
    'a last comment without a line end': (text) => `${text}// end`,
  };
  const clean = { stdout: 'é文\n', stderr: '', exitCode: 0, signal: null };

  for (const [kind, source] of Object.entries({ CommonJS: body, 'an ES module': `${body}export {};\n` })) {
    for (const [form, save] of Object.entries(forms)) {
      test(`${kind} with ${form}`, async () => assert.deepEqual(await runScript(save(source)), clean));
    }
    test(`${kind} from any place`, async () => {
      assert.deepEqual(await runScript(source, { name: 'папка 文/question #1.txt' }), clean);
      assert.deepEqual(await phaseloop(['-'], { input: source }), clean);
      assert.deepEqual(await phaseloop(['-e', source]), clean);
    });
  }
});

describe('a failing script says where and why', { concurrency: true }, () => {
  const reports = [
    ['a syntax error', 'let a;\nf(a b);', /script\.js:2\nf\(a b\);\n {4}\^\n\nSyntaxError: Unexpected identifier 'b'/],
    ['an open brace', 'function f() {\n', /SyntaxError: Unexpected end of input/],
    ['a typographic quote', 'console.log(“a”);', /script\.js:1\n.*\n {12}\^\n\n.*typographic quote “/],
    ['an invisible character', 'f();\u200b', /invisible character U\+200B/],
    ['await in a plain function', 'function f() { await g(); }', /await is only valid in async functions/],
    ['a fault below an import', 'import "os";\nlet 1;', /script\.js:2\n/],
    ['an error on the first line', 'null.a;', /^\S+:1\nnull\.a;\n {4}\^\n\nTypeError: Cannot read properties of null/],
    [
      'an error in a callback',
      'setTimeout(function late() {\n\tthrow new Error("x");\n});',
      /\n\t +\^\n\nError: x\n {4}at late /,
    ],
    ['a thrown string', 'throw "text";', /^Uncaught text\n/],
    ['an error with properties', 'throw Object.assign(new Error(), { code: 7 });', /code: 7/],
    [
      'a missing export',
      '\nimport { nope } from "os";',
      /script\.js:2\n.*\n {9}\^\n\n.*'os' does not provide .* 'nope'/,
    ],
    ['a missing package', 'require("left-pad");', /Cannot find module 'left-pad'.*Hint: .*built into node24/s],
    ['a missing import', '\nimport "./gone.js";', /script\.js:2\n.*\n {7}\^\n\nError: Cannot find module '.*gone\.js'/],
    ['a browser global', 'requestAnimationFrame(() => {});', /Hint: requestAnimationFrame .* Try --host browser/],
    ['require in a module', 'await 0; require("os");', /Hint: this file is an ES module/],
    ['a newer global', 'queueMicrotask(() => {});', /Hint: node10 has no global queueMicrotask/, 'node10'],
    ['a newer method', 'Promise.allSettled([]);', /Hint: node10 has no Promise\.allSettled/, 'node10'],
    ['a newer built-in', 'require("timers/promises");', /Hint: node10 has no built-in module 'timers/, 'node10'],
    ['a module on Node 10', 'import "os";', /Hint: node10 has no ES modules/, 'node10'],
    [
      'module syntax on Node 18',
      'import "os";',
      /outside a module.*Hint: node18 reads this file as CommonJS/s,
      'node18',
    ],
    [
      'endless recursion',
      '(function f() { f(); })();',
      /RangeError: Maximum call stack size exceeded(\n {4}at .*){10}\n$/,
    ],
  ];
  for (const [title, source, expected, host = 'node'] of reports) {
    test(title, async () => {
      const { stderr, exitCode } = await runScript(source, { args: ['--host', host] });
      assert.match(stderr, expected);
      assert.equal(exitCode, 1);
    });
  }

  test('a global of Node in a browser', async () => {
    const { stderr, exitCode } = await runScript('process.nextTick(() => {});', { args: ['--host', 'chromium'] });
    assert.match(stderr, /process is not defined.*Hint: process belongs to Node, and chromium/s);
    assert.equal(exitCode, 0);
  });

  test('a module saved as UTF-16', async () => {
    const files = { 'wide.js': Buffer.from('\ufefff();', 'utf16le') };
    assert.match((await runScript('require("./wide");', { files })).stderr, /wide\.js:1.*UTF-16/s);
  });

  test('a top-level await that never settles', async () => {
    const { stdout, stderr, exitCode } = await runScript('console.log("kept"); await new Promise(() => {});');
    assert.deepEqual({ stdout, exitCode }, { stdout: 'kept\n', exitCode: 13 });
    assert.match(stderr, /unsettled top-level await/);
  });
});

test('recursion goes at least as deep as on Node', async () => {
  const source = `let depth = 0;
    function dive(a, b) { depth++; return dive(a, b) + 1; }
    try { dive(1, 2); } catch (error) { console.log(error instanceof RangeError && depth); }`;
  const [node, ours] = await Promise.all([execute(process.execPath, ['-e', source]), phaseloop(['-e', source])]);
  assert.ok(Number(ours.stdout) >= Number(node.stdout), `${ours.stdout} against ${node.stdout}`);
});
