// `jest`, with the mock functions of Jest's own package.
import { ModuleMocker } from 'jest-mock';
import { fakeTimerNames, refuseInTests } from '../refusals.ts';
import type { Runner } from './runner.ts';

export function jestObject(runner: Runner): object {
  const mocker = new ModuleMocker(globalThis);
  const chained =
    <Value>(action: (value: Value) => void) =>
    (value: Value): object => {
      action(value);
      return jest;
    };
  const jest = {
    fn: mocker.fn.bind(mocker),
    spyOn: mocker.spyOn.bind(mocker),
    replaceProperty: mocker.replaceProperty.bind(mocker),
    mocked: (mock: unknown) => mock,
    isMockFunction: mocker.isMockFunction,
    clearAllMocks: chained(() => mocker.clearAllMocks()),
    resetAllMocks: chained(() => mocker.resetAllMocks()),
    restoreAllMocks: chained(() => mocker.restoreAllMocks()),
    setTimeout: chained((limit: number) => {
      runner.defaultLimit = limit;
    }),
    retryTimes: chained((count: number) => {
      runner.retries = count;
    }),
    // The timers are real already.
    useRealTimers: chained(() => {}),
    clearAllTimers() {},
    now: () => Date.now(),
    getRealSystemTime: () => Date.now(),
    isEnvironmentTornDown: () => false,
  };
  refuseInTests(
    jest,
    'jest',
    'module mocks',
    'mock doMock unmock dontMock deepUnmock setMock requireActual requireMock createMockFromModule onGenerateMock ' +
      'resetModules isolateModules isolateModulesAsync autoMockOn autoMockOff enableAutomock disableAutomock ' +
      'unstable_mockModule unstable_unmockModule',
  );
  refuseInTests(jest, 'jest', 'fake timers', `${fakeTimerNames} runAllImmediates`);
  refuseInTests(jest, 'jest', 'random test order', 'getSeed');
  return jest;
}
