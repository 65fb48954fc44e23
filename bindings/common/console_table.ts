import { rules } from 'native:host';
import type { InspectOptions } from './inspect/options.ts';
import { displayWidth } from './inspect/text.ts';
import { inspect } from './inspect.ts';

type Column = [heading: string, cells: (string | undefined)[]];

function pad(text: string, width: number): string {
  const spare = width - displayWidth(text);
  const left = rules.centresTableCells ? spare >> 1 : 0;
  return ' '.repeat(left) + text + ' '.repeat(spare - left);
}

function draw(columns: Column[]): string {
  const height = columns[0][1].length;
  const textAt = ([heading, cells]: Column, row: number) => (row === 0 ? heading : (cells[row - 1] ?? ''));
  const rows = Array.from({ length: height + 1 }, (_, row) => columns.map((column) => textAt(column, row)));
  const widths = columns.map((_, index) => rows.reduce((widest, row) => Math.max(widest, displayWidth(row[index])), 0));
  const rule = ([left, middle, right]: string) =>
    left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [heading, ...body] = rows.map((row) => `│ ${row.map((text, index) => pad(text, widths[index])).join(' │ ')} │`);
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

/** The text of `console.table`. */
export function table(data: object, wanted: string[] | undefined, options: InspectOptions): string {
  function show(value: unknown): string {
    const isLarge =
      typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
    return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  }

  if (data instanceof Map || data instanceof Set) {
    const keys: Column[] = data instanceof Map ? [['Key', [...data.keys()].map(show)]] : [];
    const values = [...data.values()].map(show);
    return draw([['(iteration index)', values.map((_, index) => show(index))], ...keys, ['Values', values]]);
  }

  const fields: Record<string, string[]> = Object.create(null);
  const primitives: string[] = [];
  for (const [row, item] of Object.values(data).entries()) {
    const isPrimitive = Object(item) !== item;
    if (isPrimitive && !wanted) primitives[row] = show(item);
    for (const key of wanted ?? (isPrimitive ? [] : Object.keys(item))) {
      fields[key] ??= [];
      if (!isPrimitive && Object.hasOwn(item, key)) fields[key][row] = show(item[key]);
    }
  }
  const values: Column[] = primitives.length > 0 ? [['Values', primitives]] : [];
  return draw([['(index)', Object.keys(data)], ...Object.entries(fields), ...values]);
}
