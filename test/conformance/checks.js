// Holds a search, on the virtual clock, against what the real runtimes printed. `phaseloop` runs a command on either
// engine.

import assert from 'node:assert/strict';
import { sanitized } from '../support/phaseloop.js';
import { outcome, recordedOutcomes } from './cases.js';

/** The outcomes seen at least twice, and in at least `share` of one kind of run. */
function frequent(orders, kind, share) {
  const total = orders.reduce((sum, order) => sum + (order[kind] ?? 0), 0);
  return orders.filter((order) => order[kind] >= Math.max(2, share * total)).map(outcome);
}

export async function search(phaseloop, { host, effects, path, usesPackages }, ...flags) {
  // A framework looks at the clock so often that a search of it would run until its time is up.
  const mostRuns = usesPackages ? 20 : 1000;
  const bounds = ['--max-runs', `${sanitized ? 5 : mostRuns}`, '--jobs', '1', '--stretch', '0', '--all'];
  const { stdout, stderr } = await phaseloop([
    'races',
    '--json',
    '--host',
    host,
    ...effects,
    ...bounds,
    ...flags,
    path,
  ]);
  assert.ok(stdout, stderr);
  const { orders, gaps } = JSON.parse(stdout);
  const leftOut = gaps.filter(({ kind }) => ['unsupported', 'ignored', 'stand-in'].includes(kind));
  assert.deepEqual(leftOut, []);
  return orders;
}

/** Each gives what is wrong with the orders that the search found, or nothing. */
export const checks = {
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

  async precise(entry, found, phaseloop) {
    const recorded = recordedOutcomes(entry);
    const invented = (orders) => orders.map(outcome).find((order) => !recorded.includes(order));
    if (recorded.length > 1 || entry.name.includes('race') || !invented(found)) return undefined;
    const extra = invented(await search(phaseloop, entry, '--jitter', entry.host.startsWith('node') ? '1' : '0'));
    return extra && `found ${extra}\nbut the only one recorded is ${recorded[0]}`;
  },

  async replay({ host, effects, path }, found, phaseloop) {
    for (const order of sanitized ? found.slice(1).slice(-1) : new Set([...found.slice(0, 2), ...found.slice(-2)])) {
      const again = outcome(await phaseloop(['run', '--host', host, ...effects, '--schedule', order.schedule, path]));
      if (again !== outcome(order)) return `${order.schedule} printed ${again}\nbut was listed as ${outcome(order)}`;
    }
  },
};

/** Gives the orders that the search found. */
export async function assertConforms(t, entry, phaseloop) {
  const found = await search(phaseloop, entry);
  let cause;
  for (const [name, check] of Object.entries(checks)) {
    if (sanitized && name === 'sound') continue;
    const fault = await check(entry, found, phaseloop);
    const known = entry.knownMiss(name);
    if (known) assert.ok(fault, `${name}: passes now, so take it out of known_misses.json`);
    else assert.ok(!fault, `${name}: ${fault}`);
    cause ??= known?.cause;
  }
  if (cause) t.skip(`known miss: ${cause}`);
  return found;
}
