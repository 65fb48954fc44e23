// Whatever phaseloop refuses, ignores or stands in for is a gap, with its line.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { runScript } from '../support/phaseloop.js';

/** The source begins on line 2. */
async function search(host, source) {
  const name = source.startsWith('<') ? 'a.html' : 'a.js';
  const args = ['--json', '--jobs', '1', '--host', host];
  return JSON.parse((await runScript(`\n${source}`, { name, command: 'races', args })).stdout);
}

const sheet = (rules) => `document.head.innerHTML = '<style>${rules}</style>';`;
const frame = `const frame = document.createElement('iframe');`;

const gapsByHost = {
  node: [
    ['unsupported', 'WebSocket', `try { new WebSocket('wss://localhost'); } catch {}`],
    ['unsupported', 'recursive', `try { require('fs').watch('.', { recursive: true }); } catch {}`],
    ['unsupported', 'child process true', `try { require('child_process').spawn('true'); } catch {}`],
    ['unsupported', 'shift_jis', `try { new TextDecoder('shift_jis'); } catch {}`],
    ['unsupported', 'mock.module', `try { require('node:test').mock.module('fs'); } catch {}`],
    ['unsupported', '/dev/urandom', `try { require('fs').openSync('/dev/urandom'); } catch {}`],
    ['stand-in', 'https://example.com/', `fetch('https://example.com/');`],
    ['stand-in', 'standard input', `require('fs').readFileSync(0);`],
    ['stand-in', 'standard input', `try { require('fs').readFileSync('/dev/stdin'); } catch {}`],
    ['stand-in', 'standard input', `process.stdin.on('data', console.log);`],
    ['stand-in', 'network', `require('net').connect(80, 'example.com').on('error', () => {});`],
    ['stand-in', '192.0.2.1', `require('net').connect(80, '192.0.2.1').on('error', () => {});`],
    [
      'unsupported',
      'SHARE_ENV',
      `const w = require('worker_threads'); try { new w.Worker('./a', { env: w.SHARE_ENV }); } catch {}`,
    ],
    ['ignored', '"gc" entries', `new PerformanceObserver(() => {}).observe({ type: 'gc' });`],
    ['ignored', 'net.client.socket', `require('diagnostics_channel').subscribe('net.client.socket', () => {});`],
    ['ignored', 'headersTimeout', `require('http').createServer({ connectionsCheckingInterval: 5 });`],
  ],
  chromium: [
    ['unsupported', 'getContext', `try { document.createElement('canvas').getContext('2d'); } catch {}`],
    ['unsupported', 'indexedDB|IDBFactory', `try { indexedDB.open('a'); } catch {}`],
    ['unsupported', 'elementFromPoint', `try { document.elementFromPoint(1, 1); } catch {}`],
    ['unsupported', 'built-in', `try { customElements.define('x-a', class {}, { extends: 'p' }); } catch {}`],
    ['unsupported', 'referrer', 'document.referrer;'],
    ['unsupported', 'decode', 'try { new Image().decode(); } catch {}'],
    [
      'unsupported',
      'iframe',
      `${frame} frame.sandbox = frame.srcdoc = ''; try { document.body.append(frame); } catch {}`,
    ],
    ['unsupported', 'iframe', `${frame} document.body.append(frame); try { frame.src = 'b.html'; } catch {}`],
    ['stand-in', 'https://example.com/', `fetch('https://example.com/').then((reply) => reply.json());`],
    ['stand-in', 'https://example.com/', `fetch('https://example.com/').then((reply) => reply.status);`],
    ['stand-in', 'https://example.com/', `fetch('https://example.com/').then((reply) => reply.headers);`],
    ['stand-in', 'https://example.com/', `new Image().src = 'https://example.com/';`],
    ['stand-in', 'confirm', `confirm('Sure?');`],
    ['ignored', '::after', `${sheet('p::after { transition: top 1s }')} addEventListener('transitionend', () => {});`],
    ['ignored', '@import', `document.body.onanimationend = () => {}; ${sheet('@import "a.css";')}`],
    ['ignored', 'layout', `${sheet('body { height: 9px }')} new ResizeObserver(() => {}).observe(document.body);`],
    ['ignored', 'ended event of <video>', `document.createElement('video').onended = () => {};`],
    ['ignored', 'smooth scrolling', `scrollTo({ top: 9, behavior: 'smooth' });`],
    ['ignored', 'Babel', '<script type="text/babel"></script>'],
    ['ignored', 'https://example.com/a.js', '<script src="https://example.com/a.js"></script>'],
  ],
};

const harmlessByHost = {
  node: [
    `typeof WebSocket; typeof require('vm').Script; 'watch' in require('fs'); ({ ...require('crypto') });`,
    `class Secure extends require('tls').TLSSocket {} ({}) instanceof FormData; require('http2').constants;`,
    `require('diagnostics_channel').subscribe('mine', () => {});`,
    `fetch('data:,a');`,
  ],
  chromium: [
    `typeof SVGElement; 'serviceWorker' in navigator; window.indexedDB; document.body instanceof ShadowRoot;`,
    `'onanimationend' in window; window.customElements.define; typeof document.startViewTransition;`,
    `addEventListener('transitionend', () => {}); document.body.append('a'); document.body.firstChild.data = 'b';`,
    `document.body.namespaceURI; document.body.contentEditable; new MouseEvent('click').relatedTarget;`,
    sheet('p { transition: opacity 1s }'),
    `${sheet('p { transition: opacity 1s }')} addEventListener('transitionend', () => {});`,
  ],
};

describe('a gap is named with its line', { concurrency: 2 }, () => {
  for (const [host, rows] of Object.entries(gapsByHost)) {
    for (const [kind, what, source] of rows) {
      test(`${source} on ${host}`, async () => {
        const { complete, gaps } = await search(host, source);
        assert.deepEqual([complete, gaps[0]?.kind], [false, kind]);
        assert.match(gaps[0].what, new RegExp(what));
        assert.match(gaps[0].at, /^a\.\w+:2$/);
      });
    }
  }
});

describe('feature tests, and what cannot change an order, are no gap', { concurrency: 2 }, () => {
  for (const [host, sources] of Object.entries(harmlessByHost)) {
    for (const source of sources) {
      test(`${source} on ${host}`, async () => {
        const { gaps, orders } = await search(host, source);
        assert.deepEqual({ gaps, stderr: orders[0].stderr }, { gaps: [], stderr: '' });
      });
    }
  }
});
