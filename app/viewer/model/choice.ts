// From what the user has selected to a run and a position in it. What is left open goes to the answer.

import type { Run } from '../trace_format.ts';
import { sideBySide } from './columns.ts';
import type { Result } from './result.ts';
import type { Selection } from './selection.ts';
import { type Position, positionOfError, positionOfLine, START } from './timeline.ts';

export interface Choice {
  run: Run;
  /** The order that is held against the typical one; 0 if there is none. */
  other: number;
}

export function choiceIn({ hosts, explained }: Result, selection: Selection): Choice {
  const host = Math.min(selection.host ?? 0, hosts.length - 1);
  const { orders, failures } = hosts[host];
  const named = orders.findIndex(({ schedule }) => schedule === selection.schedule);
  const failing = selection.position ? undefined : failures?.[0]?.order;
  const wanted = selection.schedule ? named : (selection.order ?? explained ?? failing ?? 0);
  const order = wanted in orders ? wanted : 0;
  const other = order || Math.min(selection.beside || 1, orders.length - 1);
  return { run: { host, order }, other: Math.max(other, 0) };
}

/** Where a run leaves the one that it is held against. */
export function forkOf(result: Result, { run, other }: Choice): Position | undefined {
  const { orders } = result.hosts[run.host];
  if (result.hosts.length === 1) {
    const { fork } = orders[other] ?? {};
    return fork && { step: run.order === 0 ? fork.typicalStep : fork.step, part: 0 };
  }
  const own = sideBySide(result, run, other).columns.find(
    (column) => column.run.host === run.host && column.run.order === run.order,
  );
  const trace = orders[run.order]?.trace;
  return own?.marks.size && trace ? positionOfLine(trace, Math.min(...own.marks.keys())) : undefined;
}

/** Where a run opens, if no position is selected. */
export function openingOf(result: Result, choice: Choice, wasPicked: boolean): Position {
  const { host, order } = choice.run;
  const trace = result.hosts[host].orders[order]?.trace;
  if (trace && result.why && order === result.explained) return positionOfLine(trace, result.why.line - 1);
  const fork = wasPicked || order > 0 ? forkOf(result, choice) : undefined;
  const [error] = trace?.errors ?? [];
  return fork ?? (trace && error ? positionOfError(trace, error) : START);
}
