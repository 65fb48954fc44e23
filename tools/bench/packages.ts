// The rows about large packages: loading one, and searching a program that loads one.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildFolder, root, step } from '../project.ts';
import { alternate } from './measure.ts';
import { figure, median, type Row, ratio, type Table, timeAndMemory, times } from './report.ts';
import { phaseloop } from './runtimes.ts';
import { script } from './scripts.ts';

/** The last major release that is one JavaScript file, of 9 MB. */
const typeScriptVersion = '5.9.3';

function transpilingCommands(): string[][] {
  const prefix = join(buildFolder, 'peers', `typescript-${typeScriptVersion}`);
  const library = join(prefix, 'node_modules/typescript/lib/typescript.js');
  if (!existsSync(library)) {
    step('npm', ['install', '--prefix', prefix, '--ignore-scripts', `typescript@${typeScriptVersion}`]);
  }
  const [ours, bare] = [join(prefix, 'ours.cjs'), join(prefix, 'bare.js')];
  const transpile = "console.log(ts.transpile('let x: number = 1'));";
  writeFileSync(ours, `const ts = require('typescript'); ${transpile}`);
  writeFileSync(bare, `(0, eval)(std.loadFile(${JSON.stringify(library)})); ${transpile}`);
  return [
    [phaseloop, ours],
    ['qjs', '--std', bare],
  ];
}

const loadingTypeScript: Row = {
  name: 'packages-typescript',
  measure(rounds) {
    const [ours, bare] = alternate(transpilingCommands(), rounds(7));
    if (ours[0].stdout !== bare[0].stdout) throw new Error('TypeScript: the outputs differ');
    const label = `Loading TypeScript ${typeScriptVersion} and transpiling a line`;
    return [label, timeAndMemory(ours), `${timeAndMemory(bare)} on bare QuickJS`, ratio(times(ours), times(bare))];
  },
};

const searchingWithExpress: Row = {
  name: 'packages-search',
  measure(rounds) {
    const search = [phaseloop, 'races', '--json', '--jobs', '1', '--max-runs', '200', '--timeout', '600'];
    const file = script('express_and_files');
    // With effects allowed, no run is forked from another.
    const commands = [
      [...search, file],
      [...search, '--allow-effects', file],
    ];
    const [ours, whole] = alternate(commands, rounds(3));
    const { runs } = JSON.parse(ours[0].stdout);
    const [rate, wholeRate] = [ours, whole].map((samples) => figure((1000 * runs) / median(times(samples))));
    return [
      'Searching a program that loads Express and reads files, on one core',
      `${rate} runs a second`,
      `${wholeRate} if each run loads Express`,
      ratio(times(ours), times(whole)),
    ];
  },
};

const searchingWithReact: Row = {
  name: 'packages-react',
  measure(rounds) {
    const search = [phaseloop, 'races', '--json', '--host', 'chromium', '--max-runs', '500', '--timeout', '600'];
    const page = join(root, 'test/benchmarks/react_page.jsx');
    const commands = [
      [...search, '--jobs', '1', page],
      [...search, page],
    ];
    const [onOne, onAll] = alternate(commands, rounds(3));
    const { runs } = JSON.parse(onOne[0].stdout);
    const [rate, fullRate] = [onOne, onAll].map((samples) => figure((1000 * runs) / median(times(samples))));
    return [
      'Searching a small React 19 page, on one core',
      `${rate} runs a second`,
      `${fullRate} on all cores`,
      ratio(times(onOne), times(onAll)),
    ];
  },
};

export const packages: Table = {
  title: 'Large packages',
  columns: ['Work', 'phaseloop', 'Beside', 'Times as long'],
  rows: [loadingTypeScript, searchingWithExpress, searchingWithReact],
};
