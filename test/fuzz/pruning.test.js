// No search that calls itself complete lacks an order that the search without pruning finds.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { seedRange } from '../../tools/fuzz/campaign.ts';
import { files } from '../../tools/fuzz/forms.ts';
import { generate } from '../../tools/fuzz/generate.ts';
import { print } from '../../tools/fuzz/program.ts';
import { compareWithUnpruned } from '../../tools/fuzz/pruning.ts';
import { sanitized } from '../support/phaseloop.js';

const count = Number(process.env.PHASELOOP_SEEDS ?? (sanitized ? 1 : 8));

describe('pruning loses no order', { concurrency: 2 }, () => {
  const kinds = [['node10'], ['node'], ['node', files], ['chromium'], ['firefox']];
  for (const [host, dialect] of kinds) {
    for (const seed of seedRange(12, count)) {
      test(`./dev fuzz pruning --host ${host}${dialect ? ' --files' : ''} --from ${seed} --count 1`, async () => {
        const { lost } = await compareWithUnpruned(host, print(generate(host, seed, dialect)), seed);
        assert.deepEqual(lost, []);
      });
    }
  }
});
