// `vi`, with the mock functions of Vitest's own package.
import { clearAllMocks, fn, isMockFunction, resetAllMocks, restoreAllMocks, spyOn } from '@vitest/spy';
import { fakeTimerNames, refuse, refuseInTests } from '../refusals.ts';
import { type RetryOptions, retry } from '../retry.ts';
import { aroundTests } from './attempt.ts';
import { config } from './tree.ts';

const defaults = { ...config };

const chained =
  <Values extends unknown[]>(action: (...values: Values) => unknown) =>
  (...values: Values): object => {
    action(...values);
    return vi;
  };

/** Replaces properties of `target`, and can put them all back. */
function stubsOn(target: object, set: (key: string, value: unknown) => void) {
  const originals = new Map<string, PropertyDescriptor | undefined>();
  return {
    stub: chained((key: string, value: unknown) => {
      if (!originals.has(key)) originals.set(key, Object.getOwnPropertyDescriptor(target, key));
      set(key, value);
    }),
    unstubAll: chained(() => {
      for (const [key, original] of originals) {
        if (original) Object.defineProperty(target, key, original);
        else Reflect.deleteProperty(target, key);
      }
      originals.clear();
    }),
  };
}

const globals = stubsOn(globalThis, (key, value) =>
  Object.defineProperty(globalThis, key, { value, writable: true, enumerable: true, configurable: true }),
);
const variables = stubsOn(process.env, (key, value) =>
  value === undefined ? delete process.env[key] : Reflect.set(process.env, key, `${value}`),
);

/** Unlike `waitFor`, it gives up at the first error. */
async function waitUntil(condition: () => unknown, options?: RetryOptions): Promise<unknown> {
  let answer: Promise<unknown> | undefined;
  await retry(async () => {
    answer = (async () => condition())();
    if (!(await answer.catch(() => true))) throw new Error('Timed out in waitUntil');
  }, options);
  return answer;
}

export const vi = {
  fn,
  spyOn,
  isMockFunction,
  mocked: (mock: unknown) => mock,
  defineHelper: (helper: unknown) => helper,
  clearAllMocks: chained(clearAllMocks),
  resetAllMocks: chained(resetAllMocks),
  restoreAllMocks: chained(restoreAllMocks),
  stubGlobal: globals.stub,
  unstubAllGlobals: globals.unstubAll,
  stubEnv: variables.stub,
  unstubAllEnvs: variables.unstubAll,
  setConfig(changes: object) {
    const unknown = Object.keys(changes).find((key) => !(key in config));
    if (unknown) refuse('vi.setConfig', `the setting ${unknown}`);
    Object.assign(config, changes);
  },
  resetConfig: () => void Object.assign(config, defaults),
  // The timers are real already.
  useRealTimers: chained(() => {}),
  clearAllTimers: chained(() => {}),
  isFakeTimers: () => false,
  getMockedSystemTime: () => null,
  getRealSystemTime: () => Date.now(),
  waitFor: retry,
  waitUntil,
};
refuseInTests(
  vi,
  'vi',
  'module mocks',
  'mock doMock unmock doUnmock resetModules importActual importMock mockObject hoisted dynamicImportSettled',
);
refuseInTests(vi, 'vi', 'fake timers', fakeTimerNames);
refuseInTests(vi, 'vi', 'conditional mocks', 'when isWhenChain');

aroundTests.before.push(() => config.clearMocks && clearAllMocks());
