// The two drivers agree: what a generated program prints on the real clock is an order that the search finds.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { seedRange } from '../../tools/fuzz/campaign.ts';
import { generate } from '../../tools/fuzz/generate.ts';
import { print } from '../../tools/fuzz/program.ts';
import { verifySource } from '../../tools/fuzz/verify.ts';
import { runScript, sanitized } from '../support/phaseloop.js';

const count = Number(process.env.PHASELOOP_SEEDS ?? (sanitized ? 3 : 20));
// Given an order that this short search lacks, verify looks for it within ever wider bounds.
const bounds = ['--jobs', '1', '--max-runs', '20'];
// No bounds cover every stall of a busy machine.
const attempts = 3;

for (const host of ['node10', 'node', 'chromium']) {
  describe(`the real clock on ${host}`, { concurrency: 2 }, () => {
    for (const seed of seedRange(5000, count)) {
      test(`./dev fuzz show --host ${host} --from ${seed}`, async () => {
        const source = print(generate(host, seed));
        const unlisted = [];
        while (unlisted.length < attempts) {
          const { stdout, exitCode } = await runScript(source, { args: ['--host', host] });
          const orders = await verifySource(host, source, bounds, [{ stdout, exitCode, observed: 1, steered: 0 }]);
          if (orders.find(({ observed }) => observed > 0).predicted) return;
          unlisted.push(stdout);
        }
        assert.fail(`the search does not list\n${unlisted.join('\nor\n')}`);
      });
    }
  });
}
