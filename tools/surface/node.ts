import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { probe, type Surface } from './probe.ts';

// In a file, since `node -e` makes every built-in module a global.
const script = `
const names = ['util', ...require('module').builtinModules, 'node:test', 'node:test/reporters', 'node:sea'];
const roots = [['globalThis', global]];
for (const name of new Set(names.filter((name) => !/^(_|internal|v8\\/|node-inspect)/.test(name)))) {
  try {
    roots.push(['node:' + name.replace('node:', ''), require(name)]);
  } catch (lacked) {}
}
require('fs').promises.open(__filename, 'r').then((handle) => {
  const unexported = { FileHandle: handle, Timeout: setTimeout(() => {}), Immediate: setImmediate(() => {}) };
  for (const name in unexported) roots.push([name + '.prototype', Object.getPrototypeOf(unexported[name])]);
  const { Socket, Server } = require('net'), http = require('http'), { PassThrough } = require('stream');
  const samples = [...Object.values(unexported), new PassThrough(), new Socket(), new Server(), global.navigator,
    global.performance, new http.IncomingMessage(new Socket()), new http.ServerResponse({})];
  const surface = (${probe})(roots, samples.filter(Boolean));
  process.stdout.write(JSON.stringify({ host: 'node' + parseInt(process.versions.node), surface }), () => process.exit());
});`;

export function recordNode(binary: string): { host: string; surface: Surface } {
  const scratch = mkdtempSync(join(tmpdir(), 'phaseloop-surface-'));
  try {
    writeFileSync(join(scratch, 'probe.cjs'), script);
    return JSON.parse(execFileSync(binary, [join(scratch, 'probe.cjs')], { encoding: 'utf8', stdio: 'pipe' }));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
