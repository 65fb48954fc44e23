// Timers and immediates. Node's own stay in place, since stand-ins written in JavaScript order things differently.

import { ownTimer, stall } from './delays.ts';
import { callerIn, callStack } from './frames.ts';
import { excuseDelays } from './limits.ts';
import { type Internal, now } from './originals.ts';
import { plan } from './run.ts';
import { currentSite, type Delay, enter, finish, isRunners, onCallback, Work } from './work.ts';

/** Node's housekeeping: the Date header, idle connections, the next address to try. */
const HOUSEKEEPING = /^node:(internal\/http|_http_server|_http_agent|internal\/deps\/undici)/;

/** Each pending timer, with when it was last started on the loop's clock. */
const pending = new Map<Internal, { work: Work; start?: number }>();
let lastLook = 0;
let looksToSkip = 0;

/** Nothing tells at once that a timer was cleared or refreshed, so this looks before each callback. */
export function noteTimerChanges() {
  if (!plan.survey || looksToSkip-- > 0) return;
  looksToSkip = pending.size >> 7;
  const time = now();
  for (const [timer, known] of pending) {
    known.start ??= timer._idleStart;
    if (timer._destroyed) {
      known.work.note('cancel', time);
      pending.delete(timer);
    } else if (timer._idleStart !== known.start) {
      known.start = timer._idleStart;
      known.work.note('due', lastLook + timer._idleTimeout);
    }
  }
  lastLook = time;
}

/**
 * Stalls just before a timer falls due, as if the process had woken late. Then I/O that has arrived by then goes
 * first, and all timers that are due by then share a phase.
 */
function wakeLate(timer: Internal, delay: Delay) {
  const lead = Math.min(2, timer._idleTimeout - 1);
  let fired = false;
  const arm = (ms: number) => {
    const alarm = ownTimer(() => {
      if (timer._destroyed || fired) return;
      const left = timer._idleStart + timer._idleTimeout - (alarm._idleStart + ms);
      if (left > lead + 1) arm(left - lead);
      else stall(delay, lead);
    }, ms).unref();
  };
  arm(timer._idleTimeout - lead);
  return () => {
    fired = true;
  };
}

function follow(timer: Internal, work: Work) {
  const late = work.planned('w');
  const disarm = late && wakeLate(timer, late);
  if (plan.survey) pending.set(timer, { work });
  onCallback.set(timer, () => {
    disarm?.();
    pending.delete(timer);
    finish(work);
    if (timer._repeat) follow(timer, new Work('repeat', 'interval', work.site, timer._repeat));
    else onCallback.set(timer, () => enter(work.site, work));
  });
}

function isHousekeeping(frames: NodeJS.CallSite[]): boolean {
  const caller = callerIn(frames);
  return frames
    .slice(0, caller && frames.indexOf(caller))
    .some(
      (frame) => HOUSEKEEPING.test(frame.getFileName() ?? '') || frame.getFunctionName() === 'internalConnectMultiple',
    );
}

/** Called before Node reads the clock to start the timer. */
export function watchTimer(timer: Internal) {
  const frames = callStack();
  const site = isHousekeeping(frames) ? undefined : currentSite(frames);
  if (!site) {
    onCallback.set(timer, () => enter(undefined));
    if (isRunners(frames)) excuseDelays(timer, frames);
    return;
  }
  const work = new Work('timer', timer._repeat ? 'interval' : 'timer', site, timer._idleTimeout);
  stall(work.planned('s'));
  follow(timer, work);
}

export function watchImmediate(immediate: object) {
  const site = currentSite();
  if (!site) return void onCallback.set(immediate, () => enter(undefined));
  const work = new Work('callback', 'immediate', site);
  const delay = work.planned('c');
  // After the caller has set its timers too.
  if (delay) void (async () => stall(await delay))();
  onCallback.set(immediate, () => finish(work));
}
