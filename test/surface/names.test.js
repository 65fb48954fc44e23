// Holds each host against the recorded list of its globals, exports and prototype members.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { readSurfaces } from '../../tools/surface/table.ts';
import { phaseloop, runScript } from '../support/phaseloop.js';
import walk from './programs/walk.cjs';

const surfaces = readSurfaces();
const modulesOf = (host) => Object.keys(surfaces[host]).filter((owner) => /^node:[^.]+$/.test(owner));
const requireOf = (owner, host) => `require('${/^node1[012]$/.test(host) ? owner.slice('node:'.length) : owner}')`;

/** Firefox keeps `stack` on the prototype, Node's stack formatter is optional, and so is a function as a colour. */
const isHarmless = (fault) => /Error\.prototype\^* lacks stack$|lacks prepareStackTrace$|styles\.regexp is/.test(fault);

async function resultOf(host, source, files) {
  const { stdout, stderr } = await runScript(source, { files, args: ['--host', host] });
  assert.notEqual(stdout, '', stderr);
  return JSON.parse(stdout);
}

const walkOf = (host, roots) => `(${walk})([${roots}], JSON.parse(${JSON.stringify(JSON.stringify(surfaces[host]))}))`;

describe('every name of the real host is there, with its type', { concurrency: 2 }, () => {
  for (const host of Object.keys(surfaces)) {
    test(host, async () => {
      const modules = modulesOf(host).map((owner) => `['${owner}', ${requireOf(owner, host)}]`);
      const roots = [`['globalThis', ${modules.length > 0 ? 'global' : 'window'}]`, ...modules];
      const { faults, visited } = await resultOf(host, `console.log(JSON.stringify(${walkOf(host, roots)}));`);
      assert.deepEqual(
        faults.filter((fault) => !isHarmless(fault)),
        [],
      );
      assert.ok(visited > 200);
    });
  }

  for (const host of ['chromium', 'firefox']) {
    test(`a worker of ${host}`, async () => {
      const page = `new Worker('worker.js').onmessage = ({ data }) => console.log(JSON.stringify(data));`;
      const worker = `postMessage(${walkOf(host, [`['worker', self]`])});`;
      const { faults } = await resultOf(host, page, { 'worker.js': worker });
      assert.deepEqual(
        faults.filter((fault) => !isHarmless(fault)),
        [],
      );
    });
  }
});

describe('a built-in module has no export of another release', { concurrency: 2 }, () => {
  const nodes = Object.keys(surfaces).filter((host) => host.startsWith('node'));
  for (const host of nodes) {
    test(host, async () => {
      const checks = modulesOf(host).map((owner) => {
        const names = new Set(nodes.flatMap((other) => Object.keys(surfaces[other][owner] ?? {})));
        const foreign = [...names].filter((name) => !(name in surfaces[host][owner]));
        const isOwn = `(name) => Object.prototype.hasOwnProperty.call(${requireOf(owner, host)}, name)`;
        return `...${JSON.stringify(foreign)}.filter(${isOwn}).map((name) => '${owner}.' + name)`;
      });
      assert.deepEqual(await resultOf(host, `console.log(JSON.stringify([${checks}]));`), []);
    });
  }
});

describe('using what phaseloop lacks is refused by name', { concurrency: 2 }, () => {
  for (const [host, use, name] of [
    ['node24', `new (require('vm').Script)('1')`, 'vm.Script'],
    ['node24', `require('zlib').brotliCompressSync('a')`, 'zlib.brotliCompressSync'],
    ['node24', `crypto.subtle.sign()`, 'SubtleCrypto.prototype.sign'],
    ['node24', `Atomics.waitAsync()`, 'Atomics.waitAsync'],
    ['node10', `require('crypto').createCipher()`, 'crypto.createCipher'],
    ['chromium', `navigator.locks.request('a')`, 'LockManager.prototype.request'],
    ['firefox', `document.createElement('video').play()`, 'HTMLMediaElement.prototype.play'],
  ]) {
    test(`${use} on ${host}`, async () => {
      const source = `try { ${use} } catch (error) { console.log(error.code, error.message) }`;
      const { stdout } = await phaseloop(['run', '--host', host, '-e', source]);
      assert.equal(stdout, `ERR_PHASELOOP_UNSUPPORTED ${name} exists on ${host}, but phaseloop does not support it\n`);
    });
  }
});

test('a prototype looks the same before and after its placeholders are made', async () => {
  const source = `const parent = () => Object.getPrototypeOf(HTMLElement.prototype) === Element.prototype;
    const before = [parent(), 'showPopover' in document.body, 'showPopover' in document];
    const own = Object.getOwnPropertyDescriptor(HTMLElement.prototype, 'showPopover');
    console.log(JSON.stringify([...before, typeof own.value, parent()]));`;
  assert.deepEqual(await resultOf('chromium', source), [true, true, false, 'function', true]);
});
