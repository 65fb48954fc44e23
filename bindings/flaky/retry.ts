import { addedDelay } from 'native:flaky';
import { now } from 'native:host';
import { setTimeout } from 'native:timers';

/** Calls `attempt` until it neither throws nor rejects, as `waitFor` does. */
export async function retry(attempt: () => unknown, options: number | { timeout?: number; interval?: number } = {}) {
  const { timeout = 1000, interval = 50 } = typeof options === 'number' ? { timeout: options } : options;
  // As with a test's own time limit, a delay that the search adds does not count.
  const clock = () => now() - addedDelay();
  const deadline = clock() + timeout;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (clock() >= deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, interval));
  }
}
