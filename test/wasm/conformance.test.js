import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { describe, test } from 'node:test';
import { casesOn, outcome } from '../conformance/cases.js';
import { assertConforms, checks, search } from '../conformance/checks.js';
import { phaseloop } from '../support/phaseloop.js';
import { inThread, viaLauncher } from './engines.js';

const tokensOf = (orders) => orders.map(({ schedule }) => schedule).join(' ');

describe('the WebAssembly engine conforms, and agrees with the native one', {
  concurrency: availableParallelism(),
}, () => {
  for (const entry of casesOn(3)) {
    test(entry.title, async (t) => {
      const wasm = entry.effects.includes('--allow-effects') ? viaLauncher : inThread;
      const ours = await assertConforms(t, entry, wasm);
      const natives = await search(phaseloop, entry);
      assert.deepEqual(ours.map(outcome).sort(), natives.map(outcome).sort());
      // Each engine has replayed its own tokens.
      if (tokensOf(ours) === tokensOf(natives)) return assert.deepEqual(ours.map(outcome), natives.map(outcome));
      assert.equal(await checks.replay(entry, natives, wasm), undefined);
      assert.equal(await checks.replay(entry, ours, phaseloop), undefined);
    });
  }
});
