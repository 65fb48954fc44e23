import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildFolder } from '../project.ts';
import { type Campaign, recordInBrowser, seedRange, shrunk } from './campaign.ts';
import { reportObserved, reportPredicted, reportRacyCases } from './figures.ts';
import { files } from './forms.ts';
import { generate } from './generate.ts';
import { fuzzParsers } from './parsers.ts';
import { print } from './program.ts';
import { reportPruning } from './pruning.ts';
import { sources } from './source_forms.ts';
import { Store } from './store.ts';

const USAGE = `Usage: ./dev fuzz [COMMAND] [--host HOST]... [--from SEED] [--count N] [--store FOLDER]

  observe    (default) run generated programs on the real runtime; shrink those that print an unpredicted order
  record     only run them in a browser, for at most --seconds, and add what it prints to --store
  steer      steer real Node towards every order predicted for them
  show       print them
  held-out   both figures, on seeds that are never used for fixing
  cases      how many orders listed for the racy loop cases are real
  pruning    check that no complete search lacks an order that --no-prune finds; --files has programs that write
  parsers    libFuzzer on the parsers, for --seconds each

With --sources, Node's programs also have long delays, workers and watchers.
With --store test/fuzz/recordings, the runs are added to those that ./dev test fuzz checks.
Build first. NODE10 to NODE26 name the Node binaries. More in docs/conformance.md.`;

const HELD_OUT_FROM = 200_001;
const HELD_OUT_COUNTS: Record<string, number> = { node: 1200, node10: 600, chromium: 500, firefox: 500 };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    host: { type: 'string', multiple: true },
    from: { type: 'string' },
    count: { type: 'string' },
    store: { type: 'string' },
    seconds: { type: 'string', default: '60' },
    files: { type: 'boolean' },
    sources: { type: 'boolean' },
    'no-shrink': { type: 'boolean' },
    help: { type: 'boolean' },
  },
});

const dialect = options.files ? files : options.sources ? sources : undefined;

function campaign(host: string, from = 1, count = 100): Campaign {
  return {
    host,
    dialect,
    seeds: seedRange(Number(options.from ?? from), Number(options.count ?? count)),
    store: options.store ? new Store(options.store, host) : undefined,
  };
}

async function observe(host: string): Promise<void> {
  const differing = await reportObserved(campaign(host));
  if (differing.length > 0) process.exitCode = 1;
  if (options['no-shrink']) return;
  const folder = join(buildFolder, 'fuzz');
  mkdirSync(folder, { recursive: true });
  for (const seed of differing) {
    const file = join(folder, `${host}-${seed}.js`);
    writeFileSync(file, await shrunk(host, seed, dialect));
    console.log(`  seed ${seed} shrunk to ${file}`);
  }
}

function record(host: string): Promise<void> {
  const programs = campaign(host);
  if (!programs.store) throw new Error('record needs --store');
  return recordInBrowser(programs, programs.store, Number(options.seconds));
}

async function heldOut(host: string): Promise<void> {
  const programs = campaign(host, HELD_OUT_FROM, HELD_OUT_COUNTS[host]);
  await reportObserved(programs);
  await reportPredicted(programs);
}

async function checkPruning(host: string): Promise<void> {
  if (!(await reportPruning(campaign(host), dialect))) process.exitCode = 1;
}

function show(host: string): void {
  for (const seed of campaign(host, 1, 1).seeds) console.log(print(generate(host, seed, dialect)));
}

async function forHosts(action: (host: string) => unknown, defaults = ['node']): Promise<void> {
  for (const host of options.host ?? defaults) await action(host);
}

const commands: Record<string, () => unknown> = {
  observe: () => forHosts(observe),
  record: () => forHosts(record, ['chromium', 'firefox']),
  steer: () => forHosts((host) => reportPredicted(campaign(host))),
  show: () => forHosts(show),
  'held-out': () => forHosts(heldOut, Object.keys(HELD_OUT_COUNTS)),
  cases: () => forHosts(reportRacyCases, ['node10', 'node18', 'node']),
  pruning: () => forHosts(checkPruning, ['node10', 'node', 'chromium', 'firefox']),
  parsers: () => fuzzParsers(Number(options.seconds)),
};

const command = commands[positionals[0] ?? 'observe'];
if (options.help || !command) {
  console.error(USAGE);
  process.exit(options.help ? 0 : 2);
}
await command();
