// Keeps added delay from counting against the runner's time limits.

import { addedSince } from './delays.ts';
import { callerIn, packageLine } from './frames.ts';
import { type Internal, now } from './originals.ts';
import { hasDelays, log, plan } from './run.ts';

/** A shorter timer only yields to the loop. */
const SHORTEST_LIMIT = 5;
/** If one as long as this fires, a test hangs. */
const LONG_LIMIT = 1000;

/** Makes one of the runner's timers, when it falls due, wait again for as long as the run was delayed. */
export function excuseDelays(timer: Internal, frames: NodeJS.CallSite[]) {
  const caller = callerIn(frames);
  const limit = timer._idleTimeout;
  if (!hasDelays || !caller || timer._repeat || limit < SHORTEST_LIMIT) return;

  const name = packageLine(caller);
  const allowed = limit >= LONG_LIMIT ? Math.min(limit, plan.limits[name] ?? limit) : limit;
  const { _onTimeout: expire, refresh } = timer;
  let since = now();
  const restart = (ms: number) => {
    since = now();
    timer._idleTimeout = ms;
    return refresh.call(timer);
  };
  timer._idleTimeout = allowed;
  Object.defineProperty(timer, 'refresh', { value: () => restart(allowed), configurable: true, writable: true });
  // What a stall has held up needs a moment to finish, and the limit may have had that much left.
  let grace = Math.min(allowed, 100);
  timer._onTimeout = (...args: unknown[]) => {
    const added = addedSince(since);
    if (added >= 1) {
      restart(Math.ceil(added) + grace);
      grace = 0;
      return;
    }
    if (limit >= LONG_LIMIT) log('limit', name);
    expire.apply(timer, args);
  };
}
