// How often the typical order is the one that Node prints most, on programs that the costs were not fitted to.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { program } from '../project.ts';
import { programFor, workloads } from './held_out.ts';

interface Check {
  node: string;
  host: string;
  env: NodeJS.ProcessEnv;
  folder: string;
  runs: number;
}

// Sizes and deadlines in milliseconds, paired so that the work may end on either side.
const TRIALS = [
  [1, 2],
  [3, 30],
  [6, 5],
  [10, 15],
];

export function checkTypicalOrders({ node, host, env, folder, runs }: Check): void {
  const script = join(folder, 'held_out.js');
  const isLate = (command: string, args: string[], options = {}): boolean =>
    execFileSync(command, [...args, script], { encoding: 'utf8', ...options }) === 'late\n';
  console.log(`| Work on ${host} | Programs | Late on Node | Typical order right |\n|---|--:|--:|--:|`);
  const all: boolean[][] = [];
  const report = (name: string, results: boolean[][]) => {
    const count = (column: number) => results.filter((result) => result[column]).length;
    console.log(`| ${name} | ${results.length} | ${count(0)} | ${count(1)} |`);
  };
  for (const [name, workload] of Object.entries(workloads)) {
    const results = TRIALS.map(([size, deadline]) => {
      writeFileSync(script, programFor(workload, size, deadline));
      const late = Array.from({ length: runs }, () => isLate(node, [], { env })).filter(Boolean).length > runs / 2;
      return [late, late === isLate(program, ['run', '--clock', 'virtual', '--host', host, '--max-seconds', '60'])];
    });
    report(name, results);
    all.push(...results);
  }
  report('All', all);
}
