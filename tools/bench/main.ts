// ./dev bench [--list] [--rounds N] [ROW...]
// Measures every row, or those whose name contains a ROW, and prints the tables of docs/benchmarks.md.

import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { build } from '../project.ts';
import { markdownRow } from './report.ts';
import { bun, node, phaseloop, versionOf } from './runtimes.ts';
import { tables } from './tables.ts';

const { values, positionals } = parseArgs({
  options: { list: { type: 'boolean' }, rounds: { type: 'string' } },
  allowPositionals: true,
});
const names = tables.flatMap((table) => table.rows.map((row) => row.name));
const unknown = positionals.find((part) => !names.some((name) => name.includes(part)));
if (values.list || unknown) {
  if (unknown) console.error(`dev: no row's name contains '${unknown}'. The rows are:`);
  console.log(names.join('\n'));
  process.exit(unknown ? 2 : 0);
}

build('phaseloop', 'test/benchmarks/measure');
const versions = `phaseloop ${versionOf(phaseloop)}, Node ${versionOf(node)} and Bun ${versionOf(bun)}`;
console.log(`${versions}, on ${availableParallelism()} cores of ${cpus()[0].model} (${process.platform}).`);

for (const { title, columns, rows } of tables) {
  const chosen = rows.filter(({ name }) => positionals.length === 0 || positionals.some((part) => name.includes(part)));
  if (chosen.length === 0) continue;
  console.log(`\n### ${title}\n\n${markdownRow(columns)}\n${markdownRow(columns.map(() => '---'))}`);
  for (const row of chosen) console.log(markdownRow(row.measure((usual) => Number(values.rounds) || usual)));
}
