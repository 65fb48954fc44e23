// The most memory that traces and endless scripts take.

import { join } from 'node:path';
import { buildFolder } from '../project.ts';
import { alternate, measure } from './measure.ts';
import { figure, type Row, type Table, timeAndMemory } from './report.ts';
import { phaseloop } from './runtimes.ts';
import { resized, save } from './scripts.ts';

const page = ['--html', join(buildFolder, 'benchmark.html')];

function traceOf(name: string, label: string, file: () => string): Row {
  return {
    name: `trace-${name}`,
    measure(rounds) {
      const commands = [['--json'], page].map((form) => [phaseloop, 'explain', ...form, file()]);
      return [label, ...alternate(commands, rounds(3)).map(timeAndMemory)];
    },
  };
}

const loggingTimers = 'let n = 0; (function next() { console.log(n); if (++n < 50_000) setTimeout(next); })();';

export const traces: Table = {
  title: 'A trace of 50,000 steps',
  columns: ['Steps', '`explain --json`', '`explain --html`'],
  rows: [
    traceOf('immediates', 'Chained immediates', () => resized('immediates_chained', 50_000)),
    traceOf('timers', 'Chained timers that print', () => save('logging_timers.js', loggingTimers)),
  ],
};

const limitExitCode = 3;

function endlessly(name: string, label: string, code: string): Row {
  const peak = (args: string[], exitCode?: number) =>
    `${figure(measure([phaseloop, ...args, '-e', code], exitCode).megabytes)} MB`;
  return {
    name: `endless-${name}`,
    measure: () => [
      label,
      peak(['run', '--clock', 'virtual'], limitExitCode),
      ...['races', 'compare', 'explain'].map((command) => peak([command, ...page])),
    ],
  };
}

export const endless: Table = {
  title: 'Endless scripts',
  columns: ['What never ends', '`run --clock virtual`', '`races --html`', '`compare --html`', '`explain --html`'],
  rows: [
    endlessly('lines', 'Printing short lines', "for (;;) console.log('x');"),
    endlessly('huge-lines', 'Printing lines of 50 MB', "for (;;) console.log('x'.repeat(5e7));"),
    endlessly('jobs', 'A chain of jobs', '(async () => { for (;;) await 0; })();'),
    endlessly('ticks', 'A burst of ticks', 'const f = () => {}; for (;;) process.nextTick(f);'),
    endlessly('timers', 'A burst of timers', 'const f = () => {}; for (let ms = 0; ; ms++) setTimeout(f, ms);'),
    endlessly(
      'leak',
      'An interval that leaks and prints',
      'const kept = []; setInterval(() => console.log(kept.push(new Array(200).fill(0))), 1);',
    ),
  ],
};
