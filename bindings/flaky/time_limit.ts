// The time limits of tests and hooks. A delay that the search adds is not held against them: it looks for races, not
// for slowness.
import { addedDelay, engineTime, excuseTimer, ownTime } from 'native:flaky';
import { noteGap } from 'native:host';
import { clearTimeout, setTimeout } from 'native:timers';

let gaveExtraTime = false;

/** Whether a limit would have struck in this run, but for that allowance. */
export const hasGivenExtraTime = (): boolean => gaveExtraTime;

export const timedOut = (limit: number): Error => new Error(`Timed out after ${limit} ms`);

/** Our engine computes ten times slower than V8 or more, so a busy step might have met a generous limit there. */
function declineIfBusy(limit: number, engineTimeAtStart: number): void {
  if (limit < 1000 || engineTime() - engineTimeAtStart < limit / 10) return;
  noteGap('unsupported', 'more computation than its engine can do within the time limit');
}

/** Gives the function that cancels the limit. Zero and Infinity mean no limit. */
export function startTimeLimit(limit: number, expire: () => void, { holdsLoop = true } = {}): () => void {
  const engineTimeAtStart = engineTime();
  let timer: NodeJS.Timeout | undefined;
  // All delay so far is allowed for, since the step may be waiting for a request that was made before its timer.
  function wait(milliseconds: number, allowedFor: number): void {
    timer = setTimeout(() => {
      const added = addedDelay() - allowedFor;
      if (added <= 0) {
        declineIfBusy(limit, engineTimeAtStart);
        return expire();
      }
      gaveExtraTime = true;
      wait(added, allowedFor + added);
    }, milliseconds);
    excuseTimer();
    if (!holdsLoop) timer.unref();
  }
  if (limit > 0 && limit < 2 ** 31) wait(limit, 0);
  return () => clearTimeout(timer);
}

/** For the runners that also fail a step which blocked the loop beyond its limit. */
export class Stopwatch {
  readonly #began = ownTime();
  readonly #engineTimeAtStart = engineTime();
  readonly #earlierDelay = addedDelay();

  get elapsed(): number {
    return Math.max(0, Math.floor(ownTime() - this.#began));
  }

  exceeds(limit: number): boolean {
    if (!(limit > 0)) return false;
    const own = ownTime() - this.#began;
    if (Math.floor(own) - this.#earlierDelay > limit) {
      declineIfBusy(limit, this.#engineTimeAtStart);
      return true;
    }
    gaveExtraTime ||= Math.floor(own) + addedDelay() - this.#earlierDelay > limit;
    return false;
  }
}
