// Clock reads. The user's are places to stall at, and the runner's leave out the added delay.

import vm from 'node:vm';
import { addedSince, stall } from './delays.ts';
import { authorOf, callStack } from './frames.ts';
import { existsSync, type Internal, wrap, wrapClass } from './originals.ts';
import { currentSite, running, Work } from './work.ts';

/** More reads in one callback are a hot loop, which must stay quick. */
const MOST_PLACES_IN_A_TURN = 50;
const MOST_LOOKS_IN_A_TURN = 5000;
/** These time a test by `Date`. Other runners seed their fake timers from it, so they get the truth. */
const TIMES_BY_DATE = /[\\/](mocha|wait-for-expect|lab)[\\/]/;
/** The deepest that a caller lies, under this file's frames. */
const CALLER_DEPTH = 6;

let turn = -1;
let reads = 0;
const sitesRead = new Set<string>();

/** The steady clock hides brief work from timers, unless the script waits by watching a clock. See steady_clock.cpp. */
const announceBusyWait = () => existsSync('/phaseloop/busy-wait');

/** Returns how many milliseconds to take off the reading. */
function noteRead(what: string): number {
  if (turn !== running.turn) {
    turn = running.turn;
    reads = 0;
    sitesRead.clear();
  }
  if (reads >= MOST_PLACES_IN_A_TURN && reads % 256 === 0) announceBusyWait();
  if (reads >= MOST_LOOKS_IN_A_TURN) {
    reads++;
    return 0;
  }

  const caller = callStack(CALLER_DEPTH).find((frame) => frame.getFileName() && frame.getFileName() !== __filename);
  const file = caller?.getFileName() ?? '';
  const author = authorOf(file);
  if (author === 'runner') {
    running.stale = true;
    return what === 'performance.now()' || TIMES_BY_DATE.test(file) ? addedSince(0) : 0;
  }
  const site = author !== 'node' && reads++ < MOST_PLACES_IN_A_TURN && currentSite();
  if (!site) return 0;
  const work = new Work('clock', what, site);
  if (sitesRead.has(work.key)) announceBusyWait();
  sitesRead.add(work.key);
  stall(work.planned('c'));
  return 0;
}

function watchDate(global: Internal) {
  const { now } = global.Date;
  wrap(global.Date, 'now', (call) => {
    const hidden = Math.floor(noteRead('Date.now()'));
    return call() - hidden;
  });
  const value = wrapClass(global.Date, (args) => {
    const hidden = args.length === 0 ? Math.floor(noteRead('new Date()')) : 0;
    return hidden > 0 ? [now() - hidden] : undefined;
  });
  Object.defineProperty(global, 'Date', { value, configurable: true, writable: true, enumerable: false });
}

export function watchClocks() {
  watchDate(globalThis);
  wrap(Object.getPrototypeOf(performance), 'now', (call) => {
    const hidden = noteRead('performance.now()');
    return call() - hidden;
  });
  const watchHrtime = (call: () => unknown) => {
    noteRead('process.hrtime()');
    return call();
  };
  wrap(process.hrtime, 'bigint', watchHrtime);
  wrap(process, 'hrtime', watchHrtime);
  // Jest runs each file in a context with a `Date` of its own.
  wrap(vm, 'createContext', (call) => {
    const context = call();
    const authors = callStack().map((frame) => authorOf(frame.getFileName()));
    if (authors.includes('runner') && !authors.includes('user')) watchDate(vm.runInContext('globalThis', context));
    return context;
  });
}
