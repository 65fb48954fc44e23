// The runs that are set side by side, and the lines at which they are marked.

import type { Comparison, Difference, Run } from '../trace_format.ts';
import type { Result } from './result.ts';
import { linesOf, sharedLength } from './text.ts';

export interface Column {
  label: string;
  /** How often its hosts print this. */
  remark?: string;
  run: Run;
  /** By line, from 0: the numbers of the differences that begin there, or nothing for a fork. */
  marks: Map<number, string>;
}

/** One stretch of lines in which two hosts differ. */
export interface ShownDifference {
  number: number;
  heading: string;
  text: string;
  /** The chosen host is one of the two. */
  isChosen: boolean;
  /** Where to see it: a run, of the chosen host if possible, and a line from 0. There is no line if a host lacks an API. */
  run: Run;
  line?: number;
}

export interface SideBySide {
  columns: Column[];
  differences: ShownDifference[];
}

export const isSameRun = (a: Run, b: Run) => a.host === b.host && a.order === b.order;

export function orderLabel({ explained }: Result, order: number): string {
  if (order === 0) return 'Typical order';
  return order === explained ? 'This schedule' : `Order ${order + 1}`;
}

function forkMarks({ hosts }: Result, { host, order }: Run): Map<number, string> {
  const { line } = hosts[host].orders[order];
  return new Map(line ? [[line - 1, '']] : []);
}

function ordersSideBySide(result: Result, host: number, other: number): Column[] {
  const column = (order: number) => ({
    label: orderLabel(result, order),
    run: { host, order },
    marks: forkMarks(result, { host, order: other }),
  });
  return other > 0 ? [column(0), column(other)] : [column(0)];
}

function comparisonSideBySide(result: Result, comparison: Comparison, chosen: Run): SideBySide {
  const columns = comparison.columns.map(({ label, frequency, runs }) => ({
    label,
    remark: frequency,
    run: runs.find(({ host }) => host === chosen.host) ?? runs[0],
    marks: new Map<number, string>(),
  }));
  const columnOf = ({ hosts, schedules }: Difference, side: number) => {
    const host = result.hosts.findIndex((races) => races.host === hosts[side]);
    const order = result.hosts[host].orders.findIndex(({ schedule }) => schedule === schedules[side]);
    const holding = (fits: (run: Run) => boolean) =>
      columns[comparison.columns.findIndex(({ runs }) => runs.some(fits))];
    return holding((run) => isSameRun(run, { host, order })) ?? holding((run) => run.host === host);
  };

  const differences: ShownDifference[] = [];
  for (const difference of comparison.differences) {
    const sides = [0, 1].map((side) => columnOf(difference, side));
    const own = sides.find(({ run }) => run.host === chosen.host);
    const { run } = own ?? sides[1];
    for (const part of difference.parts) {
      const number = differences.length + 1;
      const line = difference.verdict === 'lacks' ? undefined : part.line - 1;
      differences.push({ number, heading: part.heading, text: part.text, isChosen: own !== undefined, run, line });
      if (line === undefined) continue;
      for (const { marks } of sides) marks.set(line, marks.has(line) ? `${marks.get(line)}, ${number}` : `${number}`);
    }
  }

  if (!columns.some(({ run }) => isSameRun(run, chosen))) {
    const label = result.hosts[chosen.host].hostLabel;
    const extra = { label, remark: orderLabel(result, chosen.order), run: chosen, marks: forkMarks(result, chosen) };
    columns.splice(columns.findLastIndex(({ run }) => run.host === chosen.host) + 1, 0, extra);
  }
  return { columns, differences: differences.sort((a, b) => Number(b.isChosen) - Number(a.isChosen)) };
}

/** A lesson's hosts, which have not been compared. */
function hostsSideBySide({ hosts }: Result, chosen: Run): Column[] {
  const runs = hosts.map((_, host) => (host === chosen.host ? chosen : { host, order: 0 }));
  const outputs = runs.map(({ host, order }) => linesOf(hosts[host].orders[order].stdout));
  const shared = Math.min(...outputs.map((lines) => sharedLength(lines, outputs[0])));
  const marks = new Map(outputs.some(({ length }) => length > shared) ? [[shared, '']] : []);
  return runs.map((run) => ({ label: hosts[run.host].hostLabel, run, marks }));
}

/** The chosen run is always among the columns. `other` is the order to hold against the typical one. */
export function sideBySide(result: Result, chosen: Run, other: number): SideBySide {
  if (result.comparison) return comparisonSideBySide(result, result.comparison, chosen);
  const columns = result.hosts.length > 1 ? hostsSideBySide(result, chosen) : ordersSideBySide(result, 0, other);
  return { columns, differences: [] };
}
