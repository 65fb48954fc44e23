// Members and ways of calling that packages count on.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { runScript } from '../support/phaseloop.js';

const headers = `const response = new (require('http').ServerResponse)({});
  response.setHeader('A', 'b');
  console.log(response._headers && response._headers.a);`;

describe('what packages count on', { concurrency: 2 }, () => {
  for (const [title, host, source, expected] of [
    ['url.parse needs no atob', 'node10', `console.log(require('url').parse('http://a/b?c').query)`, 'c'],
    ['URL needs no atob', 'node10', `console.log(new URL('http://é.example').host)`, 'xn--9ca.example'],
    ['a response has _headers', 'node10', headers, 'b'],
    ['a response has _headers', 'node18', headers, 'b'],
    ['a response has lost _headers', 'node24', headers, 'undefined'],
    [
      'the last match is kept',
      'node24',
      `/(b)(c)/.test('abcd'); console.log(RegExp.leftContext, RegExp.lastParen, RegExp.rightContext, RegExp.input)`,
      'a c d abcd',
    ],
    ['nothing is raw JSON', 'node24', 'console.log(JSON.isRawJSON({}))', 'false'],
    [
      'bytes convert to and from text',
      'chromium',
      `const bytes = Uint8Array.fromHex('fbFF');
      const short = bytes.toBase64({ alphabet: 'base64url', omitPadding: true });
      console.log(bytes.toBase64(), short, Uint8Array.fromBase64(short, { alphabet: 'base64url' }).toHex());`,
      '+/8= -_8 fbff',
    ],
    ['perf_hooks has now', 'node10', `console.log(require('perf_hooks').performance.now() > 0)`, 'true'],
    [
      'file streams can be made with new',
      'node24',
      `const fs = require('fs');
      new fs.createWriteStream('a').end('b', () => new fs.createReadStream('a', 'utf8').on('data', console.log));`,
      'b',
    ],
    [
      'a server has a _handle while it listens',
      'node24',
      `const server = require('net').createServer().listen(0, '127.0.0.1', () => {
        console.log(Boolean(server._handle), server.close()._handle);
      });`,
      'true null',
    ],
  ]) {
    test(`${title} on ${host}`, async () => {
      const { stdout, stderr } = await runScript(source, { args: ['--host', host, '--clock', 'virtual'] });
      assert.equal(stdout + stderr, `${expected}\n`);
    });
  }
});

test('an extension counts in either case', async () => {
  assert.equal((await runScript('console.log(1 as number)', { name: 'a.TS' })).stdout, '1\n');
  assert.equal(
    (await runScript('<script>console.log(document.nodeType)</script>', { name: 'PAGE.HTML' })).stdout,
    '9\n',
  );
});
