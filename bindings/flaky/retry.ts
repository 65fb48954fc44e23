import { clearTimeout, setTimeout } from 'native:timers';
import { startTimeLimit } from './time_limit.ts';

export type RetryOptions = number | { timeout?: number; interval?: number };

/** Calls `attempt` until it neither throws nor rejects, as `waitFor` does. */
export function retry(attempt: () => unknown, options: RetryOptions = {}): Promise<unknown> {
  const { timeout = 1000, interval = 50 } = typeof options === 'number' ? { timeout: options } : options;
  const { promise, resolve, reject } = Promise.withResolvers();
  let lastError: unknown = new Error(`The condition was not met within ${timeout} ms`);
  let pause: NodeJS.Timeout | undefined;
  let isOver = false;

  const cancelLimit = startTimeLimit(Math.max(timeout, 1), () => {
    isOver = true;
    clearTimeout(pause);
    reject(lastError);
  });
  async function tryOnce(): Promise<void> {
    try {
      resolve(await attempt());
      cancelLimit();
    } catch (error) {
      lastError = error;
      if (!isOver) pause = setTimeout(tryOnce, interval);
    }
  }
  void tryOnce();
  return promise;
}
