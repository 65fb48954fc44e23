// Puts the printed entries of an object on one line, one to a line, or in columns.
import type { Outline, Walk } from './options.ts';
import { displayWidth, stripControlSequences } from './text.ts';

const gap = ', '.length;
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** How many columns make the items of a long list about square, given that a character is 2.5 times as tall as wide. */
function columnCount({ options, indent }: Walk, widths: number[], entryCount: number): number {
  const cell = Math.max(...widths) + gap;
  const total = sum(widths) + gap * widths.length;
  const alike = total / cell > 5 || cell - gap <= 6;
  if (!alike || cell * 3 + indent >= options.breakLength) return 1;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(2.5 * typicalCell * widths.length) / typicalCell);
  return Math.min(square, Math.floor((options.breakLength - indent) / cell), Number(options.compact) * 4, 15);
}

function inColumns(walk: Walk, entries: string[], list: ArrayLike<unknown>): string[] {
  const truncated = entries.length > (walk.options.maxArrayLength ?? Number.POSITIVE_INFINITY);
  const cells = truncated ? entries.slice(0, -1) : entries;
  const widths = cells.map(displayWidth);
  const count = columnCount(walk, widths, entries.length);
  if (count <= 1) return entries;

  const columnWidths = new Array<number>(count).fill(0);
  for (const [index, width] of widths.entries()) {
    columnWidths[index % count] = Math.max(columnWidths[index % count], width);
  }
  const alignRight = entries.every((_, index) => typeof list[index] === 'number' || typeof list[index] === 'bigint');
  const rows: string[] = [];
  for (let start = 0; start < cells.length; start += count) {
    const row = cells.slice(start, start + count).map((cell, column, { length }) => {
      const padding = ' '.repeat(columnWidths[column] - widths[start + column]);
      if (column === length - 1) return alignRight ? padding + cell : cell;
      return alignRight ? `${padding}${cell}, ` : `${cell}, ${padding}`;
    });
    rows.push(row.join(''));
  }
  return truncated ? [...rows, entries[cells.length]] : rows;
}

function fitsOnLine({ options }: Walk, entries: string[], taken: number): boolean {
  const lengths = entries.map((entry) => (options.colors ? stripControlSequences(entry) : entry).length + 1);
  return taken + sum(lengths) <= options.breakLength;
}

/** The style of `compact: true`: the label goes inside the braces, which share a line with the entries. */
function hangingLayout(walk: Walk, { label = '', open, close }: Outline, entries: string[]): string {
  const head = label ? `${open} ${label}` : open;
  if (!label.includes('\n') && fitsOnLine(walk, entries, 0)) return `${head} ${entries.join(', ')} ${close}`;
  const newLine = `\n${' '.repeat(walk.indent + 2)}`;
  return `${head}${head.length === 1 ? ' ' : newLine}${entries.join(`,${newLine}`)} ${close}`;
}

export function layOut(walk: Walk, outline: Outline, entries: string[]): string {
  const { compact } = walk.options;
  if (compact === true) return hangingLayout(walk, outline, entries);

  const { label = '', open, close, list } = outline;
  const head = label ? `${label} ${open}` : open;
  const lines = compact && list && entries.length > 6 ? inColumns(walk, entries, list) : entries;
  const shallow = compact !== false && compact >= 1 && walk.lastLevel - walk.ancestors.length < compact;
  if (shallow && lines === entries) {
    const line = `${head} ${entries.join(', ')} ${close}`;
    const taken = entries.length + walk.indent + open.length + label.length + 10;
    if (!line.includes('\n') && fitsOnLine(walk, entries, taken)) return line;
  }
  const margin = `\n${' '.repeat(walk.indent)}`;
  return `${head}${margin}  ${lines.join(`,${margin}  `)}${margin}${close}`;
}
