import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildForWebAssembly } from '../wasm/build.ts';
import { alternate, timesInChromium } from './measure.ts';
import { figure, median, type Row, ratio, type Table, timeAndMemory, times } from './report.ts';
import { node, phaseloop } from './runtimes.ts';
import { script } from './scripts.ts';

const size: Row = {
  name: 'site-size',
  measure() {
    const { site } = buildForWebAssembly();
    const sizes = readdirSync(site).map((name) => gzipSync(readFileSync(join(site, name))).length);
    return ['All its files, gzipped', `${figure(sizes.reduce((sum, each) => sum + each) / 1e6)} MB`];
  },
};

const firstResult: Row = {
  name: 'site-first-result',
  measure(rounds) {
    buildForWebAssembly();
    const all = timesInChromium('site', rounds(21));
    const result = `${figure(median(all))} ms, and ${figure(Math.max(...all))} ms at the slowest`;
    return ['From loopback to the first result, in a fresh Chromium profile', result];
  },
};

export const site: Table = { title: 'The static site', columns: ['What', 'Figure'], rows: [size, firstResult] };

function onOneCore(name: string, label: string, args: string[]): Row {
  return {
    name: `wasm-${name}`,
    measure(rounds) {
      const launcher = join(buildForWebAssembly().commands, 'phaseloop.cjs');
      const commands = [[node, launcher], [phaseloop]].map((words) => [
        'taskset',
        '-c',
        '0',
        ...words,
        ...args,
        '--json',
      ]);
      const [wasm, native] = alternate(commands, rounds(5));
      const { runs } = JSON.parse(wasm[0].stdout);
      if (runs !== JSON.parse(native[0].stdout).runs) throw new Error(`${name}: the searches differ`);
      return [label, figure(runs), timeAndMemory(wasm), timeAndMemory(native), ratio(times(wasm), times(native))];
    },
  };
}

const bounded = (jitter: number, delays: number) => {
  const bounds = `--jitter ${jitter} --delays ${delays} --max-runs 10000 --timeout 600`;
  return ['races', ...bounds.split(' '), script('many_orders')];
};

export const webAssembly: Table = {
  title: 'The WebAssembly engine on one core',
  columns: ['Search', 'Schedules', 'WebAssembly', 'Native', 'Times as long'],
  rows: [
    onOneCore('widest', '`--jitter 40 --delays 12`', bounded(40, 12)),
    onOneCore('wide', '`--jitter 12 --delays 6`', bounded(12, 6)),
    onOneCore('small', 'A small script with one order', ['races', script('small')]),
  ],
};
