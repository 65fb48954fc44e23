import { addedDelay } from 'native:flaky';
import { noteGap } from 'native:host';

/** `what` goes in the middle of a sentence. */
export function refuse(what: string, feature: string): never {
  noteGap('unsupported', what);
  const error = new Error(`${what}() cannot be used: phaseloop does not support ${feature}`);
  throw Object.assign(error, { code: 'ERR_PHASELOOP_UNSUPPORTED' });
}

/** Gives `target` the named methods, each of which throws an error that names it and what it belongs to. */
export function refuseInTests(target: object, owner: string, feature: string, names: string): void {
  for (const name of names.split(' '))
    Reflect.set(target, name, () => refuse(owner ? `${owner}.${name}` : name, feature));
}

/**
 * For a test that has failed, and that its runner would try again. A retry would hide the very failure that a search
 * has brought about. But where no delay is to blame, we cannot tell how the retry would go.
 */
export function declineRetry(): void {
  if (addedDelay() === 0) noteGap('unsupported', 'the retry of a failed test');
}

/** Those that `jest` and `vi` have in common. */
export const fakeTimerNames =
  'useFakeTimers advanceTimersByTime advanceTimersByTimeAsync advanceTimersToNextTimer advanceTimersToNextTimerAsync ' +
  'advanceTimersToNextFrame runAllTimers runAllTimersAsync runOnlyPendingTimers runOnlyPendingTimersAsync runAllTicks ' +
  'getTimerCount setSystemTime setTimerTickMode';
