// Where engines differ in async iteration. Each switch was read off the real runtime's job counts.
import { profileName } from 'native:host';

export interface IterationRules {
  /** A sync iterator is closed when a promise that it yields rejects, or when it lacks a `throw` that is needed. */
  closesSyncIterator: boolean;
  /** `yield*` awaits each value, as `yield` does. */
  delegateAwaitsValue: boolean;
  /** `yield*` awaits the value to return once more when the inner iterator has no `return` method. */
  awaitsWithoutReturnMethod: boolean;
  /** A generator awaits `undefined` when it runs off its end. */
  awaitsAtEnd: boolean;
}

const current: IterationRules = {
  closesSyncIterator: true,
  delegateAwaitsValue: false,
  awaitsWithoutReturnMethod: true,
  awaitsAtEnd: false,
};
const node20 = { ...current, closesSyncIterator: false };
const node18 = { ...node20, delegateAwaitsValue: true };
const node10 = { ...node18, awaitsWithoutReturnMethod: false, awaitsAtEnd: true };

export const rules: IterationRules = {
  node10,
  node11: node10,
  node18,
  node20,
  node24: current,
  node26: current,
  chromium: current,
  firefox: current,
}[profileName];
