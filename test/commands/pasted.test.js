// Code from -e or standard input, which has no file name to say what it is.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson } from '../support/phaseloop.js';

describe('-e and standard input take', { concurrency: true }, () => {
  for (const [what, code, stdout] of [
    ['TypeScript', 'enum E { A = 4 }\nconst n: number = E.A; console.log(n);', '4\n'],
    ['a type argument that is also valid JavaScript', 'new Promise<void>((done) => done(console.log(1)));', '1\n'],
    ['JSX', 'const React = { createElement: (tag) => tag };\nconsole.log(<b>x</b>);', 'b\n'],
    ['an HTML page', '<p id="p">text</p><script>console.log(p.textContent)</script>', 'text\n'],
    ['Markdown fences', 'Try:\n```sh\nnpm i\n```\n```JS\nconsole.log(1)\n```\nIt prints:\n```\n1\n```\n', '1\n'],
    ['fences with Windows line ends', '```ts\r\nconsole.log(1 as number)\r\n```\r\n', '1\n'],
    ['a fence in a comment as a comment', '/*\n```js\nconsole.log(1)\n```\n*/\nconsole.log(2)', '2\n'],
    ['comparisons as JavaScript', 'const a = 1, b = 2; console.log(a < b > (0))', 'true\n'],
  ]) {
    test(what, async () => {
      for (const result of [await phaseloop(['run', '-e', code]), await phaseloop(['run', '-'], { input: code })]) {
        assert.deepEqual([result.stdout, result.stderr], [stdout, '']);
      }
    });
  }

  test('a script that reads __filename, and leave no file behind', async () => {
    const code =
      "require('fs').readFile(__filename, 'utf8', (_, text) => console.log(text.length)); setImmediate(console.log, 0)";
    const env = { TMPDIR: temporaryFolder() };
    const { orders } = await phaseloopJson(['races', '-e', code], { env });
    assert.deepEqual(
      orders.map(({ stdout }) => stdout),
      [`0\n${code.length}\n`],
    );
    assert.equal((await phaseloop(['run', '-e', code], { env })).stdout, `0\n${code.length}\n`);
    assert.deepEqual(readdirSync(env.TMPDIR), []);
  });

  test('code with a fault, which is reported at its own line', async () => {
    const { stderr, exitCode } = await phaseloop(['run', '-e', 'Look:\n```ts\nlet a: number;\nlet 1;\n```']);
    assert.match(stderr, /\[eval\]\.ts:4\b.*SyntaxError/s);
    assert.equal(exitCode, 1);
  });
});
