// The thread pool takes requests in order, and a slow one keeps its thread. A held request keeps no real thread, so this
// keeps count for it, and makes later requests wait where the real pool would have none to give them.

/** As libuv reads it. */
function configuredSize(): number {
  const setting = process.env.UV_THREADPOOL_SIZE;
  return setting === undefined ? 4 : Math.max(Number.parseInt(setting, 10) || 1, 1);
}

/** A script may change the setting, in time or too late. The smaller pool's orders are possible either way. */
const sizeAtStart = configuredSize();

const busy = new Set<Turn>();
/** Those of `busy` that are held or have had to wait. While there are none, the real pool keeps the order. */
const late = new Set<Turn>();
const queue = new Set<Turn>();

const hasFreeThread = () => late.size === 0 || busy.size < Math.min(sizeAtStart, configuredSize());

export const isPoolFull = () => queue.size > 0 || !hasFreeThread();

/** One request's wait for a thread, and its use of it. */
export class Turn {
  readonly hasToWait = isPoolFull();
  #action: (() => void) | undefined;

  constructor(isHeld: boolean) {
    (this.hasToWait ? queue : busy).add(this);
    if (isHeld && !this.hasToWait) late.add(this);
  }

  whenBegun(action: () => void) {
    if (queue.has(this)) this.#action = action;
    else action();
  }

  readonly end = () => {
    for (const turns of [busy, late, queue]) turns.delete(this);
    for (const next of queue) {
      if (!hasFreeThread()) break;
      queue.delete(next);
      busy.add(next);
      late.add(next);
      next.#action?.();
    }
  };
}
