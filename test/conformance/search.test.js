// Holds the search, on the virtual clock, against what the real runtimes printed.

import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { describe, test } from 'node:test';
import { phaseloop, phaseloopJson, sanitized } from '../support/phaseloop.js';
import { cases, outcome, recordedOutcomes } from './cases.js';

/** The outcomes seen at least twice, and in at least `share` of one kind of run. */
function frequent(orders, kind, share) {
  const total = orders.reduce((sum, order) => sum + (order[kind] ?? 0), 0);
  return orders.filter((order) => order[kind] >= Math.max(2, share * total)).map(outcome);
}

async function search({ host, effects, path }, ...flags) {
  const bounds = ['--max-runs', sanitized ? '5' : '1000', '--jobs', '1', '--stretch', '0', '--all'];
  const { orders, gaps } = await phaseloopJson(['races', '--host', host, ...effects, ...bounds, ...flags, path]);
  const leftOut = gaps.filter(({ kind }) => ['unsupported', 'ignored', 'stand-in'].includes(kind));
  assert.deepEqual(leftOut, []);
  return orders;
}

/** Each gives what is wrong with the orders that the search found, or nothing. */
const checks = {
  sound({ recordings }, found) {
    const common = recordings.flatMap((orders) =>
      ['natural', 'skewed'].flatMap((kind) => frequent(orders, kind, 0.05)),
    );
    const missing = common.find((wanted) => !found.map(outcome).includes(wanted));
    return missing && `did not find ${missing}`;
  },

  typical({ recordings }, found) {
    const [usual] = frequent(recordings[0], 'natural', 0.9);
    return usual && usual !== outcome(found[0]) && `listed first ${outcome(found[0])}\nbut the usual one is ${usual}`;
  },

  async precise(entry, found) {
    const recorded = recordedOutcomes(entry);
    const invented = (orders) => orders.map(outcome).find((order) => !recorded.includes(order));
    if (recorded.length > 1 || entry.name.includes('race') || !invented(found)) return undefined;
    const extra = invented(await search(entry, '--jitter', entry.host.startsWith('node') ? '1' : '0'));
    return extra && `found ${extra}\nbut the only one recorded is ${recorded[0]}`;
  },

  async replay({ host, effects, path }, found) {
    for (const order of sanitized ? found.slice(1).slice(-1) : new Set([...found.slice(0, 2), ...found.slice(-2)])) {
      const again = outcome(await phaseloop(['run', '--host', host, ...effects, '--schedule', order.schedule, path]));
      if (again !== outcome(order)) return `${order.schedule} printed ${again}\nbut was listed as ${outcome(order)}`;
    }
  },
};

describe('the search finds what was recorded', { concurrency: availableParallelism() }, () => {
  for (const entry of cases) {
    test(entry.title, async (t) => {
      const found = await search(entry);
      let cause;
      for (const [name, check] of Object.entries(checks)) {
        if (sanitized && name === 'sound') continue;
        const fault = await check(entry, found);
        const known = entry.knownMiss(name);
        if (known) assert.ok(fault, `${name}: passes now, so take it out of known_misses.json`);
        else assert.ok(!fault, `${name}: ${fault}`);
        cause ??= known?.cause;
      }
      if (cause) t.skip(`known miss: ${cause}`);
    });
  }
});
