import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { assertAnalyses, output } from '../install/user.js';
import { temporaryFolder } from '../support/files.js';
import { execute, root } from '../support/phaseloop.js';

const flaky = `let isLate = false;
const limit = setTimeout(() => { isLate = true; }, 300);
require('fs').stat('.', () => (isLate ? process.exit(1) : clearTimeout(limit)));`;

describe('./dev package', () => {
  const dist = temporaryFolder();
  const cwd = temporaryFolder({ 'package.json': '{}', 'flaky.js': flaky });
  const installed = (path) => join(cwd, 'node_modules/phaseloop', path);
  const npx = (args, env) => execute('npx', ['--offline', 'phaseloop', ...args], { cwd, env });

  async function engineUsed(choice) {
    const { stdout, stderr } = await npx(['-e', 'console.log(1)'], { PHASELOOP_ENGINE: choice });
    assert.equal(stdout, '1\n', stderr);
    return stderr.includes('WebAssembly') ? 'wasm' : 'native';
  }

  before(async () => {
    const [, tarball] = (await output(join(root, 'dev'), ['package', dist], { timeout: 900_000 })).split('\n');
    await output('npm', ['install', '--save-dev', '--offline', '--no-audit', tarball], { cwd });
  });

  test('makes the site, and a tarball that any system can install', () => {
    assert.deepEqual(readdirSync(join(dist, 'site')), readdirSync(join(root, 'build-wasm/site')));
    const { os, cpu, scripts, dependencies } = JSON.parse(readFileSync(installed('package.json'), 'utf8'));
    assert.deepEqual([os, cpu, scripts, dependencies], Array(4).fill(undefined));
  });

  test('uses the native program only where it runs and is wanted', async () => {
    assert.deepEqual([await engineUsed(), await engineUsed('wasm')], ['native', 'wasm']);
    writeFileSync(installed('bin/phaseloop'), '\x7fELF for another processor');
    assert.equal(await engineUsed(), 'wasm');
  });

  test('works with the native program deleted', async () => {
    rmSync(installed('bin/phaseloop'));
    await assertAnalyses(['npx', '--offline', 'phaseloop'], { cwd });

    const command = ['--', 'node', 'flaky.js'];
    const hunted = await npx(['hunt', '--json', '--timeout', '170', ...command]);
    assert.equal(hunted.exitCode, 1, hunted.stdout + hunted.stderr);
    const [{ schedule, racing }] = JSON.parse(hunted.stdout).findings;
    assert.deepEqual(
      racing.map(({ line }) => line),
      [2, 3],
    );
    assert.match(schedule, /^h1/);
  });
});
