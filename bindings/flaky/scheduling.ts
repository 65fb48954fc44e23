// The ways in which the runners wait.
import { setImmediate } from 'native:timers';
import { settings } from '../modules/settings.ts';

export const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** Awaiting it takes `count` promise jobs, as the real runner's own work does at that point. */
export function jobs(count: number, after: Promise<unknown> = Promise.resolve()): Promise<unknown> {
  return count > 1 ? jobs(count - 1, after.then()) : after;
}

/** Calls `start` once the file has been evaluated, top-level awaits included, and never if that failed. */
export async function afterLoading(start: () => unknown): Promise<void> {
  await null;
  if (settings.pendingEntry) settings.pendingEntry.then(start, () => {});
  else start();
}

/** Lets only so many pieces of work be under way, and starts the others in the order in which they came. */
export class Slots {
  #free: number;
  readonly #waiting: (() => void)[] = [];

  constructor(count: number) {
    this.#free = count;
  }

  async use(work: () => Promise<void>): Promise<void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    await work();
    const next = this.#waiting.shift();
    if (next) next();
    else this.#free++;
  }
}

export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
