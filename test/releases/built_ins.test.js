// Our built-in modules are written for today's globals, and must work on releases that lack them.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { readSurfaces } from '../../tools/surface/table.ts';
import { runScript, sanitized } from '../support/phaseloop.js';

const hosts = sanitized ? ['node10'] : Object.keys(readSurfaces()).filter((host) => host.startsWith('node'));

// Written for Node 10. A refusal by name is no fault.
function useEverything(load) {
  const faults = [];
  let touched = 0;
  const attempt = (name, act) => {
    try {
      return act();
    } catch (error) {
      if (error.code !== 'ERR_PHASELOOP_UNSUPPORTED') faults.push(`${name}: ${error}`);
    }
  };
  for (const name of load('module').builtinModules) {
    const exported = attempt(name, () => load(name)) || {};
    for (const key of Object.keys(exported)) attempt(`${name}.${key}`, () => [exported[key], touched++]);
  }
  const { PassThrough, pipeline } = load('stream');
  const util = load('util');
  const fail = (error) => error && faults.push(`${error}`);
  attempt('url', () => [load('url').parse('http://é.example/?a'), new URL('http://é.example').host]);
  attempt('text', () => new util.TextDecoder().decode(new util.TextEncoder().encode('é')));
  attempt('inspect', () => util.inspect([new Map(), Promise.resolve(), new URL('http://a'), Buffer.from('a')]));
  attempt('assert', () => load('assert').deepStrictEqual([new Set([1]), Buffer.of(1)], [new Set([1]), Buffer.of(1)]));
  attempt('pipeline', () => pipeline(load('fs').createReadStream(__filename), new PassThrough().resume(), fail));
  attempt('zlib', () => load('zlib').gzip('a', fail));
  attempt('crypto', () => load('crypto').randomBytes(1, fail));
  attempt('perf_hooks', () => load('perf_hooks').performance.mark('a'));
  process.on('exit', () => console.log(JSON.stringify({ faults, touched })));
}

describe('every built-in module loads, and its exports can be read', { concurrency: 2 }, () => {
  for (const host of hosts) {
    test(host, async () => {
      const { stdout, stderr } = await runScript(`(${useEverything})(require)`, {
        args: ['--host', host, '--clock', 'virtual'],
      });
      assert.notEqual(stdout, '', stderr);
      const { faults, touched } = JSON.parse(stdout);
      assert.deepEqual(faults, []);
      assert.ok(touched > 500, `only ${touched} exports were read`);
    });
  }
});
