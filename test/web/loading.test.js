import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/phaseloop.js';
import { busy, outputOf, racesOf, runPage } from './page.js';

test('an .html file runs its scripts as the parser meets them, then deferred ones and the load events', async () => {
  const html = `\ufeff<!doctype html>\r
    <script type="module">import { word } from './word.js'; console.log(word);</script>
    <script defer src="deferred.js"></script>
    <script>
      console.log('head', document.body, document.readyState);
      queueMicrotask(() => console.log('job'));
      document.addEventListener('DOMContentLoaded', () => console.log('DOMContentLoaded'));
    </script>
    <script type="application/json">{ not: code }</script>
    <body onload="console.log('load', document.readyState)">
    <p>one</p><script src="blocking.js"></script><p>two</p>`;
  const files = {
    'word.js': "export const word = 'module';",
    'deferred.js': "console.log('deferred', document.querySelectorAll('p').length);",
    'blocking.js': "console.log('blocking', document.querySelectorAll('p').length);",
  };
  assert.equal(
    await outputOf(html, { name: 'page.html', files }),
    'head null loading | job | blocking 1 | module | deferred 2 | DOMContentLoaded | load complete',
  );
});

test("an .html file needs no --host, and an error in it names the file's line and lets the next script run", async () => {
  const html = '<p>text</p>\n<script>\nmissing();\n</script>\n<script>console.log("next")</script>';
  const { stdout, stderr, exitCode } = await runScript(html, { name: 'page.html' });
  assert.deepEqual({ stdout, exitCode }, { stdout: 'next\n', exitCode: 0 });
  assert.match(stderr, /page\.html:3/);
});

test('a zero timer follows the load events in Chromium unless its script was slow, and precedes them in Firefox', async () => {
  const page = (work) =>
    `<script>${busy} setTimeout(() => console.log('timer')); onload = () => console.log('load'); ${work}</script>`;
  const name = 'page.html';
  assert.equal(await outputOf(page(''), { name }), 'load | timer');
  assert.equal(await outputOf(page('busy(30)'), { name }), 'timer | load');
  assert.equal(await outputOf(page(''), { name, host: 'firefox' }), 'timer | load');
});

test('two async scripts race', async () => {
  const html = '<script async src="a.js"></script><script async src="b.js"></script>';
  const files = { 'a.js': "console.log('a')", 'b.js': "console.log('b')" };
  assert.deepEqual((await racesOf(html, { name: 'page.html', files })).outputs, ['a | b', 'b | a']);
});

test('fetch reads files beside the script, and a missing one is a 404', async () => {
  const source = `console.log((await (await fetch('dätä.json')).json()).n, (await fetch('/gone.txt')).status);
    console.log(await (await fetch('data:;base64,w6k=')).text(), await (await fetch('data:,é%20%')).text());`;
  assert.equal(await outputOf(source, { files: { 'dätä.json': '{"n": 1}' } }), '1 404 | é é %');
});

test("a server's reply is a stand-in, which is announced and may come at any time", async () => {
  const source = `fetch('https://example.invalid/a').then((reply) => console.log(reply.status));
    setTimeout(() => console.log(10), 10); setTimeout(() => console.log(900), 900);`;
  const { outputs, orders } = await racesOf(source);
  assert.deepEqual(outputs.toSorted(), ['10 | 200 | 900', '10 | 900 | 200', '200 | 10 | 900']);
  assert.match(orders[0].stderr, /example\.invalid\/a gets a stand-in reply/);
});

test('what a page cannot do as the script expects earns a hint', async () => {
  for (const [source, hint] of [
    ["document.querySelector('#app')", /nothing matches #app.*--body/],
    ['onload = () => {}', /"load" will not fire.*\.html/],
    ['setImmediate(() => {})', /ReferenceError: setImmediate is not defined.*--host node/s],
    ["new WebSocket('ws://example.invalid')", /WebSocket exists on chromium, but phaseloop does not support it/],
    ["Promise.reject(new Error('lost'))", /Uncaught \(in promise\).*lost/s],
  ]) {
    const { stdout, stderr, exitCode } = await runPage(source);
    assert.deepEqual({ stdout, exitCode }, { stdout: '', exitCode: 0 });
    assert.match(stderr, hint);
  }
});
