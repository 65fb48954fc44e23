// The tables and titles of `each`, in Jest and Vitest.

export interface Row {
  title: string;
  /** The row as it was given. */
  item: unknown;
  /** The arguments that `each` makes of it. */
  values: unknown[];
}

/** Fills `%s` and its like, `%#`, and `$name` or `$name.part`. */
function titleOf(template: string, values: unknown[], index: number): string {
  const { formatLog } = require('../common/console.ts') as typeof import('../common/console.ts');
  const unused = [...values];
  const fields = Object(values[0]);
  const counters: Record<string, unknown> = { '%#': index, '$#': index, '%$': index + 1, '%%': '%' };
  return template.replace(/%[sdifjoOp#$%]|\$#|\$(\w+(?:\.\w+)*)/g, (mark, path?: string) => {
    if (mark in counters) return `${counters[mark]}`;
    if (!path) return unused.length > 0 ? formatLog(mark === '%p' ? '%j' : mark, unused.shift()) : mark;
    const keys = path.split('.');
    if (!(keys[0] in fields)) return mark;
    const value = keys.reduce((owner, key) => owner?.[key], fields);
    return formatLog('%s', value);
  });
}

/** The first line of a tagged template names its columns. */
function itemsOfTemplate(table: unknown[], cells: unknown[]): object[] {
  const columns = String(table[0])
    .split('|')
    .map((column) => column.trim());
  return Array.from({ length: cells.length / columns.length }, (_, row) =>
    Object.fromEntries(columns.map((column, index) => [column, cells[row * columns.length + index]])),
  );
}

export function rowsOf(title: unknown, table: unknown[], cells: unknown[]): Row[] {
  const items = 'raw' in table ? itemsOfTemplate(table, cells) : table;
  const spreads = items.every(Array.isArray);
  return items.map((item, index) => {
    const values = spreads ? (item as unknown[]) : [item];
    return { title: titleOf(nameOf(title), values, index), item, values };
  });
}

/** A class or a function may stand for its name. */
export const nameOf = (title: unknown): string => (typeof title === 'function' ? title.name : String(title));
