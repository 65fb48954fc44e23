import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build, buildFolder, root } from '../project.ts';
import { alternate, timesInChromium } from './measure.ts';
import { endless, traces } from './memory.ts';
import { packages } from './packages.ts';
import { figure, median, memory, type Row, ratio, type Table, timeAndMemory, times } from './report.ts';
import { bun, node, phaseloop } from './runtimes.ts';
import { manyModules, resized, script } from './scripts.ts';
import { site, webAssembly } from './web_assembly.ts';

function besidePeers(name: string, label: string, file: string, usualRounds = 7): Row {
  return {
    name,
    measure(rounds) {
      const all = alternate(
        [phaseloop, node, bun].map((runtime) => [runtime, script(file)]),
        rounds(usualRounds),
      );
      const [ours, ...peers] = all;
      if (new Set(all.flat().map(({ stdout }) => stdout)).size > 1) throw new Error(`${file}: the outputs differ`);
      return [label, ...all.map(timeAndMemory), ...peers.map((peer) => ratio(times(peer), times(ours)))];
    },
  };
}

const queues = { immediates: 'immediates', timers: 'timers', ticks: 'ticks', jobs: 'promise jobs' };

const running: Table = {
  title: 'Running a script',
  columns: ['Script', 'phaseloop', 'Node', 'Bun', 'Times as fast as Node', 'Times as fast as Bun'],
  rows: [
    besidePeers('start-up', 'A small script, start to exit', 'small', 101),
    ...Object.entries(queues).flatMap(([name, plural]) => [
      besidePeers(`${name}-chained`, `A million ${plural}, chained`, `${name}_chained`),
      besidePeers(`${name}-burst`, `A million ${plural} in a burst`, `${name}_burst`),
    ]),
    besidePeers('files-chained', '20,000 `fs.stat`, chained', 'files_chained'),
    besidePeers('files-burst', '20,000 `fs.readFile`, 500 at once', 'files_burst'),
  ],
};

interface Search {
  runs: number;
  complete: boolean;
  hosts?: Record<string, Search>;
}

function analysis(name: string, label: string, args: string[], file: string): Row {
  return {
    name,
    measure(rounds) {
      const commands = [
        [phaseloop, ...args, '--json', file],
        [node, file],
      ];
      const [ours, theirs] = alternate(commands, rounds(21));
      const result: Search = JSON.parse(ours[0].stdout);
      const searches = Object.values(result.hosts ?? [result]);
      const runs = searches.reduce((sum, search) => sum + search.runs, 0);
      const perSchedule = times(ours).map((time) => time / runs);
      return [
        label,
        `${figure(runs)}${searches.every((search) => search.complete) ? ', complete' : ''}`,
        timeAndMemory(ours),
        ratio(times(ours), times(theirs)),
        ratio(times(theirs), perSchedule),
        figure(1000 / median(perSchedule)),
      ];
    },
  };
}

const recordedCase = (name: string) => join(root, 'test/cases', `${name}.js`);
const wideSearch = ['races', '--jitter', '12', '--delays', '6', '--max-runs', '2000'];

const searching: Table = {
  title: 'Searching',
  columns: ['Command', 'Schedules', 'phaseloop', 'In Node runs', 'Schedules in one Node run', 'Schedules a second'],
  rows: [
    analysis('schedules', '`races`, wide bounds', wideSearch, script('many_orders')),
    analysis('schedules-one-core', 'The same with `--jobs 1`', [...wideSearch, '--jobs', '1'], script('many_orders')),
    analysis('races', '`races` of `seed-race-nested-phases`', ['races'], recordedCase('seed-race-nested-phases')),
    analysis('compare', '`compare` of a small script', ['compare'], script('small')),
  ],
};

function tenfold(name: string, label: string, size: number, argsFor: (size: number) => string[]): Row {
  return {
    name: `growth-${name}`,
    measure(rounds) {
      const commands = [size, size * 10].map((count) => [phaseloop, ...argsFor(count)]);
      const [small, large] = alternate(commands, rounds(3));
      const factors = [ratio(times(large), times(small)), figure(memory(large) / memory(small))];
      return [label, figure(size), timeAndMemory(small), timeAndMemory(large), ...factors];
    },
  };
}

const growth: Table = {
  title: 'Ten times the size',
  columns: ['What grows', 'Size', 'At that size', 'At ten times', 'Time factor', 'Memory factor'],
  rows: [
    tenfold('timers', 'Timers of one duration', 100_000, (count) => [resized('timers_burst', count)]),
    tenfold('durations', 'Timers of as many durations', 100_000, (count) => [resized('timers_cleared', count)]),
    tenfold('immediates', 'Depth of the immediate queue', 100_000, (count) => [resized('immediates_burst', count)]),
    tenfold('ticks', 'Depth of the tick queue', 100_000, (count) => [resized('ticks_burst', count)]),
    tenfold('modules', 'Modules', 1000, (count) => [manyModules(count)]),
    tenfold('trace', 'Steps in a trace', 5000, (count) => ['explain', '--json', resized('immediates_chained', count)]),
    tenfold('turns', 'Turns of the loop', 1_000_000, (count) => [resized('immediates_chained', count)]),
  ],
};

function timesInCpp(benchmark: string, repetitions: number): Map<string, number[]> {
  build('test/benchmarks/loop');
  const flags = [
    `--benchmark_filter=^(${benchmark}|bare_uv_run)$`,
    `--benchmark_repetitions=${repetitions}`,
    '--benchmark_enable_random_interleaving',
    '--benchmark_min_time=0.2s',
    '--benchmark_format=json',
  ];
  const output = execFileSync(join(buildFolder, 'test/benchmarks/loop'), flags, { encoding: 'utf8' });
  const results: { name: string; real_time: number }[] = JSON.parse(output).benchmarks;
  const byName = Map.groupBy(results, ({ name }) => name);
  return new Map([...byName].map(([name, repeats]) => [name, repeats.map((repeat) => repeat.real_time)]));
}

function inCpp(benchmark: string, label: string): Row {
  return {
    name: `loop-${benchmark.replaceAll('_', '-')}`,
    measure(rounds) {
      const results = timesInCpp(benchmark, rounds(7));
      const [ours, bare] = [benchmark, 'bare_uv_run'].map((name) => results.get(name) ?? []);
      return [label, `${figure(median(ours))} ns`, `${figure(median(bare))} ns`, ratio(ours, bare)];
    },
  };
}

const loopAlone: Table = {
  title: 'The C++ loop alone',
  columns: ['Work', 'phaseloop', 'A turn of a bare `uv_run`', 'In bare turns'],
  rows: [inCpp('turn', 'A turn with one immediate'), inCpp('turn_with_tick', 'A turn with an immediate and a tick')],
};

function inChromium(scenario: string, label: string, usualRounds: number): Row {
  return {
    name: `viewer-${scenario}`,
    measure(rounds) {
      const all = timesInChromium(scenario, rounds(usualRounds));
      return [label, `${figure(median(all))} ms`, `${figure(Math.max(...all))} ms`];
    },
  };
}

const viewer: Table = {
  title: 'The viewer',
  columns: ['Until it is painted', 'Median', 'Slowest'],
  rows: [
    inChromium('open', 'Opening a trace of 100,000 steps', 7),
    inChromium('step', 'A step in it', 21),
    inChromium('edit', 'An edit in `play`', 21),
  ],
};

export const tables = [running, searching, packages, growth, traces, endless, viewer, site, webAssembly, loopAlone];
