// Holds the search against itself: one that calls itself complete must list all that --no-prune lists.
import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { program } from '../project.ts';
import { type Campaign, share } from './campaign.ts';
import type { Dialect } from './forms.ts';
import { generate } from './generate.ts';
import { print } from './program.ts';

interface Search {
  complete: boolean;
  runs: number;
  orders: { stdout: string; exitCode: number }[];
}

export interface Comparison {
  seed: number;
  pruned: Search;
  /** Absent if the pruned search claimed nothing. */
  unpruned?: Search;
  lost: string[];
}

// Taken in turn. Most programs have too many schedules for the default bounds, which come last.
const BOUNDS = [
  ['--jitter', '2', '--delays', '1'],
  ['--jitter', '5', '--delays', '1'],
  ['--jitter', '3', '--delays', '2'],
  ['--jitter', '5', '--delays', '3'],
];

async function search(flags: string[]): Promise<Search> {
  const fixed = ['races', '--json', '--jobs', '1', '--stretch', '0', '--timeout', '600', '--max-runs', '300'];
  const { stdout } = await promisify(execFile)(program, [...fixed, ...flags], { maxBuffer: 2 ** 28 });
  return JSON.parse(stdout);
}

const outcomes = ({ orders }: Search): string[] => orders.map(({ stdout, exitCode }) => `${stdout}exit ${exitCode}`);

export async function compareWithUnpruned(host: string, source: string, seed: number): Promise<Comparison> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'phaseloop-fuzz-'));
  const file = join(folder.path, 'program.js');
  writeFileSync(file, source);
  const flags = ['--host', host, ...BOUNDS[seed % BOUNDS.length], file];
  const pruned = await search(flags);
  if (!pruned.complete) return { seed, pruned, lost: [] };
  const unpruned = await search(['--no-prune', ...flags]);
  const listed = new Set(outcomes(pruned));
  return { seed, pruned, unpruned, lost: outcomes(unpruned).filter((outcome) => !listed.has(outcome)) };
}

/** Prints the figures, and returns whether no order was lost. */
export async function reportPruning({ host, seeds }: Campaign, dialect?: Dialect): Promise<boolean> {
  const compare = (seed: number) => compareWithUnpruned(host, print(generate(host, seed, dialect)), seed);
  const all: Comparison[] = await Readable.from(seeds).map(compare, { concurrency: availableParallelism() }).toArray();
  const complete = all.filter(({ unpruned }) => unpruned);
  const runs = (side: 'pruned' | 'unpruned') => complete.reduce((sum, each) => sum + (each[side]?.runs ?? 0), 0);
  const losers = all.filter(({ lost }) => lost.length > 0).map(({ seed }) => seed);
  console.log(`${host}, ${all.length} programs`);
  console.log(`  complete searches: ${share(complete.length, all.length)}`);
  console.log(`  their runs: ${runs('pruned')}, against ${runs('unpruned')} without pruning`);
  console.log(`  those that lack an order: ${losers.length > 0 ? `seeds ${losers.join(' ')}` : 'none'}`);
  return losers.length === 0;
}
