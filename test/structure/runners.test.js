// A program with the virtual driver and the in-process runner alone finds what the forking one does.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { binary, execute, phaseloopJson, root, sanitized } from '../support/phaseloop.js';

const searches = [
  ['node24', 'test/cases/seed-race-nested-phases.js'],
  ['node10', 'test/cases/loop-race-immediate-chain.js'],
  ['node18', 'test/cases/seed-race-nested-phases.js'],
  ['chromium', 'test/cases/web-race-fetch-from-server.js'],
];

for (const [host, file] of sanitized ? searches.slice(1, 2) : searches) {
  test(`both runners give the same orders and tokens for ${file} on ${host}`, async () => {
    const source = readFileSync(join(root, file), 'utf8');
    const forked = await phaseloopJson(['races', '--host', host, '-e', source]);
    const inProcess = JSON.parse((await execute(join(dirname(binary), 'test/virtual_only'), [host, source])).stdout);
    assert.ok(inProcess.orders.length > 1);
    assert.deepEqual(
      inProcess.orders,
      forked.orders.map(({ stdout, schedule }) => ({ stdout, schedule })),
    );
  });
}
