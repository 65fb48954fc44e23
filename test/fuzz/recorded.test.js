// Generated programs against what real runtimes once printed for them. No real runtime is started.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { observedOrders } from '../../tools/fuzz/campaign.ts';
import { generate } from '../../tools/fuzz/generate.ts';
import { print, shrink } from '../../tools/fuzz/program.ts';
import { Store } from '../../tools/fuzz/store.ts';
import { sanitized } from '../support/phaseloop.js';

const recordings = join(import.meta.dirname, 'recordings');

for (const host of readdirSync(recordings).map((file) => basename(file, '.jsonl'))) {
  test(`every order recorded on ${host} is predicted`, async () => {
    const store = new Store(recordings, host);
    const seeds = store.seeds.slice(0, sanitized ? 2 : undefined);
    for (const seed of seeds) {
      assert.ok(store.find(seed, print(generate(host, seed))), `the generator has changed, so record ${host} again`);
    }
    for (const { seed, orders } of await observedOrders({ host, seeds, store })) {
      assert.notEqual(orders.length, 0);
      const missed = orders.filter((order) => !order.predicted);
      assert.deepEqual(missed, [], `./dev fuzz show --host ${host} --from ${seed}`);
    }
  });
}

test('shrinking keeps only the statement that makes a program fail', async () => {
  const program = generate('node', 1);
  assert.match(print(program), /readFile/);
  const source = print(await shrink(program, async (candidate) => candidate.includes('readFile')));
  assert.equal(source, "const fs = require('fs');\nfs.readFile(__filename, () => {\n  console.log('file3');\n});\n");
});
