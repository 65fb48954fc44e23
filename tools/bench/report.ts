import type { Sample } from './measure.ts';

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
}

export const median = (values: number[]) => quantile(values, 0.5);
export const figure = (value: number) => Number(value.toPrecision(3)).toLocaleString('en-US');
export const times = (samples: Sample[]) => samples.map((sample) => sample.milliseconds);
export const memory = (samples: Sample[]) => median(samples.map((sample) => sample.megabytes));
export const timeAndMemory = (samples: Sample[]) =>
  `${figure(median(times(samples)))} ms, ${figure(memory(samples))} MB`;

/** The median of the ratios round by round, and the range of their middle 80%. */
export function ratio(above: number[], below: number[]): string {
  const ratios = above.map((value, round) => value / below[round]);
  return `**${figure(median(ratios))}** (${figure(quantile(ratios, 0.1))} to ${figure(quantile(ratios, 0.9))})`;
}

export interface Row {
  /** What `./dev bench NAME` matches. */
  name: string;
  /** `rounds` turns a row's usual number of rounds into the one asked for. */
  measure(rounds: (usual: number) => number): string[];
}

export interface Table {
  title: string;
  columns: string[];
  rows: Row[];
}

export const markdownRow = (cells: string[]) => `| ${cells.join(' | ')} |`;
