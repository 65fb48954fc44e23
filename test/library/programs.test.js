// Each program under programs/ must print on phaseloop what it prints on the Node that runs the tests.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { execute, phaseloop } from '../support/phaseloop.js';

const folder = join(import.meta.dirname, 'programs');

for (const name of readdirSync(folder).filter((file) => file !== 'show.cjs')) {
  test(`${name} prints what Node prints`, async () => {
    const path = join(folder, name);
    const [real, ours] = await Promise.all([execute(process.execPath, [path]), phaseloop(['run', path])]);
    assert.equal(real.exitCode, 0, real.stderr);
    assert.deepEqual(ours.stdout.split('\n'), real.stdout.split('\n'), ours.stderr || undefined);
    assert.equal(ours.exitCode, 0, ours.stderr);
  });
}
