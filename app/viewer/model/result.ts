// Every view has one kind of content: orders by host.

import type { Comparison, Detail, Run, Trace, TracedOrder, TracedRaces, ViewerDocument, Why } from '../trace_format.ts';

export interface Result {
  hosts: TracedRaces[];
  comparison?: Comparison;
  why?: Why;
  /** The order that `explain` was asked about. */
  explained?: number;
  /** Where the switches start. */
  detail?: Detail;
}

/** A search that has yet to begin. */
function unsearched({ host, hostLabel }: Trace, orders: TracedOrder[]): TracedRaces {
  return { host, hostLabel, complete: false, stoppedBy: null, jitter: 0, runs: 0, orders };
}

export function resultOfTrace(trace: Trace): Result {
  const { exitCode, schedule, steps } = trace;
  const stdout = steps.map((step) => step.stdout).join('');
  const stderr = steps.map((step) => step.stderr ?? '').join('');
  return { hosts: [unsearched(trace, [{ stdout, stderr, exitCode, schedule, trace }])] };
}

export function resultOf(content: ViewerDocument): Result {
  if (content.view === 'compare') return { hosts: content.hosts, comparison: content };
  if (content.view === 'races') return { hosts: [content.races] };
  const { trace, order, typical, failures, why, detail } = content;
  const orders = [...(typical ? [typical] : []), { ...order, trace }];
  return { hosts: [{ ...unsearched(trace, orders), failures }], explained: orders.length - 1, why, detail };
}

/** Stands in where there is nothing to step through, so that the editor around it stays as it is. */
export function blankTrace(hostLabel = ''): Trace {
  const lists = { steps: [], after: [], work: [], stacks: [], rules: {}, sources: [], notices: [] };
  return { version: 1, host: '', hostLabel, loop: 'node', schedule: '', exitCode: null, stoppedBy: null, ...lists };
}

export function traceOf({ hosts }: Result, { host, order }: Run): Trace | undefined {
  const { orders } = hosts[host];
  const trace = orders[order]?.trace;
  const shared = orders[0]?.trace?.sources ?? [];
  if (!trace || trace.sources[0]?.file === shared[0]?.file) return trace;
  return { ...trace, sources: [...shared, ...trace.sources] };
}

/** Puts `order` in the place of the one with the same outcome, or else last. */
export function withOrder(result: Result, host: number, order: TracedOrder): Result {
  const races = result.hosts[host];
  const listed = races.orders.findIndex(({ schedule }) => schedule === order.schedule);
  const alike = races.orders.findIndex(
    ({ stdout, exitCode }) => stdout === order.stdout && exitCode === order.exitCode,
  );
  const place = [listed, alike].find((index) => index > 0) ?? races.orders.length;
  const orders = races.orders.toSpliced(place, 1, order);
  return { ...result, hosts: result.hosts.with(host, { ...races, orders }) };
}
