// `jest` and `vi`: mock functions and spies, from Vitest's own package.
import { clearAllMocks, fn, isMockFunction, resetAllMocks, restoreAllMocks, spyOn } from '@vitest/spy';
import { refuseInTests } from './refusals.ts';
import { retry } from './retry.ts';
import type { Suite } from './tree.ts';

export function jestObject(name: string, root: Suite): object {
  const api = {
    fn,
    spyOn,
    isMockFunction,
    clearAllMocks,
    resetAllMocks,
    restoreAllMocks,
    mocked: (mock: unknown) => mock,
    setTimeout: (timeout: number) => {
      root.timeout = timeout;
    },
    setConfig: ({ testTimeout = root.timeout }) => {
      root.timeout = testTimeout;
    },
    // The timers are real already, and a retry would hide the very failure that is sought.
    useRealTimers: () => api,
    retryTimes: () => api,
    waitFor: retry,
    waitUntil: (condition: () => unknown, options?: number | object) =>
      retry(async () => (await condition()) || Promise.reject(new Error('Timed out in waitUntil')), options),
  };
  refuseInTests(
    api,
    name,
    'module mocks',
    'mock doMock unmock resetModules isolateModules requireActual importActual hoisted',
  );
  refuseInTests(
    api,
    name,
    'fake timers',
    'useFakeTimers advanceTimersByTime advanceTimersByTimeAsync runAllTimers runOnlyPendingTimers setSystemTime',
  );
  return api;
}
