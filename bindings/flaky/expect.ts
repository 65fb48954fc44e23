// `expect`, from Vitest's own matchers, which follow Jest's.
import {
  ASYMMETRIC_MATCHERS_OBJECT,
  addCustomEqualityTesters,
  customMatchers,
  GLOBAL_EXPECT,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
} from '@vitest/expect';
import * as chai from 'chai';
import { defineHidden } from '../common/properties.ts';
import { refuseInTests } from './refusals.ts';
import { retry } from './retry.ts';

for (const plugin of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(plugin as Chai.ChaiPlugin);

refuseInTests(
  chai.Assertion.prototype,
  'expect(…)',
  'snapshots',
  'toMatchSnapshot toMatchInlineSnapshot toMatchFileSnapshot toThrowErrorMatchingSnapshot toThrowErrorMatchingInlineSnapshot',
);

const counts = { made: 0, exactly: undefined as number | undefined, atLeastOne: false };

function assertThat(value: unknown, message?: string): Chai.Assertion {
  counts.made++;
  return chai.expect(value, message);
}

/** `expect.poll(read).not.toBe(x)`: the matcher is tried again until it holds. */
function poll(read: () => unknown, options?: object, path: PropertyKey[] = []): unknown {
  const check = async (args: unknown[]) => {
    const owner = path.slice(0, -1).reduce<object>(Reflect.get, chai.expect(await read()));
    Reflect.apply(Reflect.get(owner, path.at(-1) as PropertyKey), owner, args);
  };
  return new Proxy(() => {}, {
    get: (_target, key) => poll(read, options, [...path, key]),
    apply: (_target, _self, args) => retry(() => check(args), options),
  });
}

export const expect = Object.assign(assertThat, chai.expect, Reflect.get(globalThis, ASYMMETRIC_MATCHERS_OBJECT), {
  soft: assertThat,
  poll,
  addEqualityTesters: addCustomEqualityTesters,
  getState: () => ({ assertionCalls: counts.made }),
  extend: (matchers: object) => Reflect.get(chai.expect, 'extend')(expect, matchers),
  assertions: (count: number) => {
    counts.exactly = count;
  },
  hasAssertions: () => {
    counts.atLeastOne = true;
  },
  unreachable: (message = 'expected not to be reached') => chai.assert.fail(message),
});
defineHidden(globalThis, GLOBAL_EXPECT, expect);
expect.extend(customMatchers);

export const { assert } = chai;

/** Starts counting for a test, and gives the check to make at its end. */
export function countAssertions(): () => void {
  Object.assign(counts, { made: 0, exactly: undefined, atLeastOne: false });
  return () => {
    const { made, exactly, atLeastOne } = counts;
    if (exactly !== undefined && made !== exactly)
      throw new Error(`Expected ${exactly} assertions, but ${made} were made`);
    if (atLeastOne && made === 0) throw new Error('Expected an assertion, but none was made');
  };
}
