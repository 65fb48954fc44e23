// The results of tests, for the user and for a search. Prints no durations, so that equal runs give equal output.
import { beginSection, beginTest, declareTest, latestRefusal, overturnTest, recordTest } from 'native:flaky';
import { noteGap, write } from 'native:host';
import { hasGivenExtraTime } from './time_limit.ts';

type Status = 'passed' | 'failed' | 'skipped' | 'unsupported';

const UNDECIDED_EXIT_CODE = 3;
const marks: Record<Status, string> = { passed: '✔', failed: '✖', skipped: '-', unsupported: '?' };
const counts: Record<Status, number> = { passed: 0, failed: 0, skipped: 0, unsupported: 0 };
const unreported = new Set<Verdict>();
let running = 0;
let printedTotals = '';
let watchesExit = false;

function describeError(error: unknown): string {
  const { name, message } = (error ?? {}) as Partial<Error>;
  if (typeof message === 'string') return `${name ?? 'Error'}: ${message}`.trimEnd();
  return `Thrown: ${require('../common/console.ts').formatLog(error)}`;
}

function ownFrames(error: unknown): string[] {
  const frames = String((error as Partial<Error>)?.stack ?? '').match(/^ +at .*$/gm) ?? [];
  return frames.filter((frame) => /:\d+:\d+/.test(frame) && !frame.includes('/node_modules/'));
}

const indent = (text: string): string => text.replace(/^(?=.)/gm, '    ');

/** See `had_extra_time` in app/analysis/flaky. */
const timeNote = (): string => (hasGivenExtraTime() ? 'in extra time' : '');

/** What came of one test. */
export class Verdict {
  readonly #name: string;
  #status: Status | undefined;
  #hasBegun = false;

  /** `titles` go from the outermost suite down to the test. */
  constructor(titles: string[]) {
    this.#name = titles.filter(Boolean).join(' > ');
    declareTest(this.#name);
    unreported.add(this);
    if (!watchesExit) process.on('exit', reportAtExit);
    watchesExit = true;
  }

  /** Tests that overlap share a section. */
  begin(): void {
    if (running++ === 0) beginSection();
    this.#hasBegun = true;
    beginTest(this.#name);
  }

  pass(): void {
    if (this.#status) return;
    const refusal = latestRefusal();
    recordTest(this.#name, 'passed', timeNote(), '');
    if (refusal) this.#show('unsupported', `It passed here, but it used ${refusal}, which phaseloop does not support`);
    else this.#show('passed');
  }

  skip(): void {
    if (this.#status) return;
    recordTest(this.#name, 'skipped', timeNote(), '');
    this.#show('skipped');
  }

  /** A late error may also fail a test that has passed. */
  fail(error: unknown): void {
    if (this.#status === 'failed' || this.#status === 'unsupported') return;
    const refusal = latestRefusal(true);
    if (refusal && !this.#hasBegun && !this.#status) {
      this.begin();
      noteGap('unsupported', refusal);
    }
    const message = describeError(error);
    const frames = ownFrames(error);
    (this.#status ? overturnTest : recordTest)(this.#name, 'failed', message, frames.join('\n'));
    this.#show(refusal ? 'unsupported' : 'failed', message);
    // Standard error, since a path must not make two machines' outputs differ.
    if (frames.length > 0) write(2, `${indent(frames[0].trim())}\n`);
  }

  /** For a test that `error` keeps from running. The real runner might have run it, if the fault is ours. */
  abandon(error: unknown): void {
    if (this.#status) return;
    if (latestRefusal(true)) this.fail(error);
    else this.skip();
  }

  #show(status: Status, details = ''): void {
    if (this.#status) counts[this.#status]--;
    else if (this.#hasBegun) running--;
    this.#status = status;
    counts[status]++;
    unreported.delete(this);
    write(1, `${marks[status]} ${this.#name}\n${details && `${indent(details)}\n`}`);
  }
}

export function reportStrayError(error: unknown): void {
  new Verdict(['(outside any test)']).fail(error);
}

/** No runner runs the tests of a file that fails to load. */
export function reportLoadError(error: unknown): never {
  new Verdict(['(loading the file)']).fail(error);
  for (const test of unreported) test.abandon(error);
  process.exit();
}

function printTotals(): void {
  const others = (['skipped', 'unsupported'] as const).filter((status) => counts[status] > 0);
  const totals = (['passed', 'failed', ...others] as const).map((status) => `${counts[status]} ${status}`).join(', ');
  if (totals !== printedTotals) write(1, `\n${totals}\n`);
  printedTotals = totals;
}

function reportAtExit(): void {
  if (unreported.size > 0) reportStrayError(new Error('The process exited before the tests ended'));
  printTotals();
  if (counts.failed > 0) process.exitCode = 1;
  else if (counts.unsupported > 0) process.exitCode = UNDECIDED_EXIT_CODE;
}

/** Call it when the last test and hook have ended. */
export function reportEnd({ endsProcess = false } = {}): void {
  beginSection();
  printTotals();
  // A test that we cut short may have left open what it would have closed.
  if (endsProcess || counts.unsupported > 0) process.exit();
}
