// ./dev calibrate [--runs N] [WORD...]: prints the typical cost of each piece of Node's work, as a Markdown table.
// With words, only the probes whose source has one of them run. --check tries the costs on other programs instead.
import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { builtInProbes } from './built_ins.ts';
import { checkTypicalOrders } from './check.ts';
import { preloading } from './preload.ts';
import { probes, type Timeline } from './probes.ts';

const VARIABLES = [10, 11, 12, 14, 16, 18, 20, 22, 24, 26].map((release) => `NODE${release}`);

// Marks are taken a few times first, so that none of them pays for compiling the marker.
const PRELUDE = `const marks = new Map(), mark = (name) => { marks.set(name, process.hrtime.bigint()); };
for (let i = 0; i < 20; i++) mark('start');
process.on('exit', () => require('fs').writeSync(3, JSON.stringify([...marks].map(([k, v]) => [k, String(v)]))));
`;

function runProbe(node: string, script: string, env: NodeJS.ProcessEnv): Timeline {
  const { output, status } = spawnSync(node, [script], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'],
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`a probe failed on ${node}:\n${output?.[2]}`);
  const microseconds = (ns: string | undefined): number => Number(ns) / 1000;
  const marks = new Map<string, string>(JSON.parse(String(output[3])));
  const reads = String(output[4]).split('\n').map(microseconds);
  const at = (mark: string): number => microseconds(marks.get(mark));
  return {
    at,
    between: (from, to) => at(to) - at(from),
    clockReadAfter: (mark) => reads.find((read) => read > at(mark)) ?? Number.NaN,
  };
}

// Other programs still slow long work down, through the caches. So its figure is the lower quartile, not the median.
function typical(values: number[], isLong = false): string {
  const chosen = values.toSorted((a, b) => a - b)[values.length >> (isLong ? 2 : 1)];
  return Number.isNaN(chosen) ? '' : String(Number(chosen.toPrecision(2)));
}

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '15' }, check: { type: 'boolean' } },
});
const nodes = VARIABLES.filter((name) => process.env[name]);
if (nodes.length === 0) {
  console.error(`calibrate: set at least one of ${VARIABLES.join(', ')} to a Node binary`);
  process.exit(2);
}

using scratch = mkdtempDisposableSync(join(tmpdir(), 'phaseloop-calibrate-'));
const script = join(scratch.path, 'probe.js');
const [clockLog, ownTime] = ['clock_log', 'own_time'].map((name) => preloading(name, scratch.path));

function printCosts(): void {
  console.log(`| Work, in µs unless marked | ${nodes.map((name) => name.slice('NODE'.length)).join(' | ')} |`);
  console.log(`|---|${'--:|'.repeat(nodes.length)}`);
  for (const probe of [...probes, ...builtInProbes]) {
    if (words.length > 0 && !words.some((word) => probe.source.includes(word))) continue;
    writeFileSync(script, PRELUDE + probe.source);
    const samples = nodes.map((name) =>
      Array.from({ length: Number(options.runs) }, () =>
        probe.figures(runProbe(String(process.env[name]), script, probe.isLong ? ownTime : clockLog)),
      ),
    );
    for (const figure of Object.keys(samples[0][0])) {
      const columns = samples.map((runs) => runs.map((run) => run[figure]));
      console.log(`| ${figure} | ${columns.map((values) => typical(values, probe.isLong)).join(' | ')} |`);
    }
  }
}

if (options.check) {
  for (const name of nodes) {
    const [node, host] = [String(process.env[name]), name.toLowerCase()];
    checkTypicalOrders({ node, host, env: ownTime, folder: scratch.path, runs: Number(options.runs) });
  }
} else {
  printCosts();
}
