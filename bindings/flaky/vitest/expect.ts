// `expect`, from Vitest's own matchers.
import {
  ASYMMETRIC_MATCHERS_OBJECT,
  addCustomEqualityTesters,
  ChaiStyleAssertions,
  customMatchers,
  GLOBAL_EXPECT,
  JestAsymmetricMatchers,
  JestChaiExpect,
  JestExtend,
} from '@vitest/expect';
import * as chai from 'chai';
import { defineHidden } from '../../common/properties.ts';
import { refuseInTests } from '../refusals.ts';
import { type RetryOptions, retry } from '../retry.ts';
import { Attempt, aroundTests } from './attempt.ts';
import type { Test } from './tree.ts';

export { chai };

for (const plugin of [JestExtend, JestChaiExpect, ChaiStyleAssertions, JestAsymmetricMatchers]) {
  chai.use(plugin as Chai.ChaiPlugin);
}

refuseInTests(
  chai.Assertion.prototype,
  'expect(…)',
  'snapshots',
  'matchSnapshot toMatchSnapshot toMatchInlineSnapshot toMatchFileSnapshot toThrowErrorMatchingSnapshot ' +
    'toThrowErrorMatchingInlineSnapshot',
);

const freshState = (test?: Test) => ({
  assertionCalls: 0,
  expectedAssertionsNumber: null as number | null,
  isExpectingAssertions: false,
  currentTestName: test?.fullTestName,
  testPath: process.argv[1],
});

/** `expect.poll(read).not.toBe(x)`: once it is awaited, the matcher is tried until it holds. */
function poll(test: Test | undefined, read: () => unknown, options?: RetryOptions, path: PropertyKey[] = []): unknown {
  async function check(args: unknown[]): Promise<void> {
    const owner = path.slice(0, -1).reduce<object>(Reflect.get, chai.expect(await read()));
    Reflect.apply(Reflect.get(owner, path.at(-1) as PropertyKey), owner, args);
  }
  function assertLater(args: unknown[]): object {
    let polling: Promise<unknown> | undefined;
    test?.onFinished?.push(() => polling ?? Promise.reject(new Error('expect.poll was not awaited')));
    const starting = (method: 'then' | 'catch' | 'finally') => [
      method,
      (...reactions: never[]) => {
        polling ??= retry(() => check(args), options);
        return Reflect.apply(polling[method], polling, reactions);
      },
    ];
    return Object.fromEntries((['then', 'catch', 'finally'] as const).map(starting));
  }
  return new Proxy(() => {}, {
    get: (_target, key) => poll(test, read, options, [...path, key]),
    apply: (_target, _self, args) => assertLater(args),
  });
}

/** Each counts its own assertions. The one without a test follows whichever began last. */
function makeExpect(ownTest?: Test) {
  const state = freshState(ownTest);
  const test = () => ownTest ?? Attempt.current?.test;
  function assertThat(value: unknown, message?: string, soft = false): Chai.Assertion {
    state.assertionCalls++;
    const assertion = chai.expect(value, message);
    chai.util.flag(assertion, 'vitest-test', test());
    chai.util.flag(assertion, 'soft', soft);
    return assertion;
  }
  const made = (value: unknown, message?: string) => assertThat(value, message);
  return Object.assign(made, chai.expect, Reflect.get(globalThis, ASYMMETRIC_MATCHERS_OBJECT) as object, {
    assert: chai.assert,
    soft: (value: unknown, message?: string) => assertThat(value, message, true),
    poll(read: () => unknown, options?: RetryOptions) {
      state.assertionCalls++;
      return poll(test(), read, options);
    },
    addEqualityTesters: addCustomEqualityTesters,
    addSnapshotSerializer() {},
    getState: () => state,
    setState: (changes: object) => void Object.assign(state, changes),
    extend: (matchers: object) => Reflect.get(chai.expect, 'extend')(made, matchers),
    assertions: (count: number) => void Object.assign(state, { expectedAssertionsNumber: count }),
    hasAssertions: () => void Object.assign(state, { isExpectingAssertions: true }),
    unreachable: (message = 'expected not to be reached') => chai.assert.fail(message),
  });
}

export const expect = makeExpect();
defineHidden(globalThis, GLOBAL_EXPECT, expect);
expect.extend(customMatchers);

const ownExpects = new WeakMap<Test, typeof expect>();

export function expectFor(test?: Test): typeof expect {
  const own = makeExpect(test);
  if (test) ownExpects.set(test, own);
  return own;
}

aroundTests.before.push((test) => expect.setState(freshState(test)));
aroundTests.after.push((test) => {
  const { assertionCalls, expectedAssertionsNumber, isExpectingAssertions } = (
    ownExpects.get(test) ?? expect
  ).getState();
  if (expectedAssertionsNumber !== null && assertionCalls !== expectedAssertionsNumber) {
    throw new Error(`Expected ${expectedAssertionsNumber} assertions, but ${assertionCalls} were made`);
  }
  if (isExpectingAssertions && assertionCalls === 0) throw new Error('Expected an assertion, but none was made');
});
