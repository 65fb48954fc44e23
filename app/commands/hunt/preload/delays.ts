// The two ways to add time, and the ledger in which all the run's threads note what they have added.

import {
  access,
  clearTimeout,
  type Internal,
  now,
  openSync,
  readFileSync,
  setImmediate,
  setTimeout,
} from './originals.ts';
import { append, hasDelays, inRunFolder, log, plan } from './run.ts';
import { afterCallback, type Delay } from './work.ts';

const { wait } = Atomics;
const cell = new Int32Array(new SharedArrayBuffer(4));
const ledgerPath = inRunFolder('ledger');
const ledger = hasDelays ? openSync(ledgerPath, 'a') : -1;

/** True while the preload makes timers and requests of its own. */
export let isOwnWork = false;

function asOwnWork<Result>(action: () => Result): Result {
  const outer = isOwnWork;
  isOwnWork = true;
  try {
    return action();
  } finally {
    isOwnWork = outer;
  }
}

export const ownTimer = (action: () => void, ms: number): Internal => asOwnWork(() => setTimeout(action, ms));

function record({ place, ms }: Delay, extra = 0) {
  log('delay', place, now());
  append(ledger, `${now()} ${ms + extra}`);
}

/** Blocks the thread. */
export function stall(delay: Delay | undefined, extra = 0) {
  if (!delay) return;
  record(delay, extra);
  // The steady clock counts whole milliseconds, and must not round this down.
  wait(cell, 0, 0, delay.ms + extra + 0.2);
}

/** Does something later, while the loop goes on. Returns a function that calls it off. */
export function hold(delay: Delay, release: () => void): () => void {
  record(delay);
  let isHeld = true;
  const cancel = () => {
    isHeld = false;
    clearTimeout(timer);
  };
  const end = () => {
    if (!isHeld) return;
    cancel();
    release();
  };
  const timer = ownTimer(end, delay.ms);
  afterCallback(plan.until[delay.place], () => asOwnWork(() => setImmediate(end)));
  return cancel;
}

/** A result has to arrive in a poll phase. */
export const inPollPhase = (action: () => void) => asOwnWork(() => access(__filename, () => action()));

export function holdResult(delay: Delay, release: () => void) {
  hold(delay, () => inPollPhase(release));
}

/** For how long any thread of the run has been under a delay since `start`. */
export function addedSince(start: number): number {
  if (!hasDelays) return 0;
  const end = now();
  let total = 0;
  let counted = start;
  for (const line of ledgerLines()) {
    const [from, ms] = line.split(' ').map(Number);
    const to = Math.min(from + ms, end);
    if (!(to > counted)) continue;
    total += to - Math.max(from, counted);
    counted = to;
  }
  return total;
}

function ledgerLines(): string[] {
  try {
    return readFileSync(ledgerPath, 'latin1').split('\n');
  } catch {
    return [];
  }
}
