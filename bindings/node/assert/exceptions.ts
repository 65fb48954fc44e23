// The assertions about what a function throws or a promise rejects with.

import {
  codedError,
  describeReceived,
  invalidArgType,
  invalidArgValue,
  validateFunction,
} from '../../common/coded_errors.ts';
import { kindOf } from '../../common/kinds.ts';
import type { Failure } from './assertion_error.ts';
import { isDeepEqual } from './equality.ts';

// biome-ignore lint/suspicious/noExplicitAny: anything can be thrown, and expected
type Thing = any;
/** Holds what was thrown, if anything was. */
type Outcome = { error: Thing } | undefined;
type Assertion = (...args: never[]) => unknown;

const failures = () => require('./assertion_error.ts') as typeof import('./assertion_error.ts');
const show = (value: unknown): string => require('../../common/inspect.ts').inspect(value);
const difference = (a: unknown, b: unknown): string =>
  require('./messages.ts').describeFailure(a, b, 'deepStrictEqual');
const isRegExp = (value: unknown): value is RegExp => kindOf(value) === 'RegExp';
const isErrorClass = (value: object) => Object.prototype.isPrototypeOf.call(Error, value);

function attempt(action: () => unknown): Outcome {
  validateFunction(action, 'fn');
  try {
    action();
  } catch (error) {
    return { error };
  }
  return undefined;
}

async function settle(subject: Thing): Promise<Outcome> {
  const promise = typeof subject === 'function' ? subject() : subject;
  if (typeof promise?.then !== 'function' || typeof promise.catch !== 'function' || typeof promise === 'function') {
    if (promise === subject) throw invalidArgType('promiseFn', ['function', 'Promise'], subject);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describeReceived(promise)}.`;
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
  return undefined;
}

/** Holds the compared properties of an error; its name is part of the message. */
class Comparison {}

function propertyMismatch(actual: Thing, expected: Thing): string | undefined {
  if (typeof actual !== 'object' || actual === null) return difference(actual, expected);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');

  const matchesPattern = (key: string) =>
    typeof actual[key] === 'string' && isRegExp(expected[key]) && expected[key].test(actual[key]);
  if (keys.every((key) => matchesPattern(key) || (key in actual && isDeepEqual(actual[key], expected[key], 'strict'))))
    return undefined;
  const [found, wanted]: Thing[] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    wanted[key] = matchesPattern(key) ? actual[key] : expected[key];
  }
  return difference(found, wanted);
}

function classMismatch(actual: Thing, { name }: { name: string }): string {
  const start = `The error is expected to be an instance of "${name}". Received`;
  if (!(actual instanceof Error)) return `${start} "${show(actual)}"`;
  const own = actual.constructor?.name || actual.name;
  const received = own === name ? 'an error with identical name but a different prototype.' : `"${own}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

/** Says how an error falls short of a pattern, an object, a class or a test, if it does. */
function mismatch(actual: Thing, expected: Thing): string | undefined {
  if (isRegExp(expected)) {
    if (expected.test(String(actual))) return undefined;
    return `The input did not match the regular expression ${show(expected)}. Input:\n\n${show(String(actual))}\n`;
  }
  if (typeof expected !== 'function') return propertyMismatch(actual, expected);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (isErrorClass(expected)) return classMismatch(actual, expected);
  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const caught = actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${expected.name ? `"${expected.name}" ` : ''}validation function is expected to return "true". Received ${show(verdict)}${caught}`;
}

function readExpectation([expected, message]: Thing[]): { expected: Thing; message: Thing } {
  if (typeof expected === 'string' && message === undefined) return { expected: undefined, message: expected };
  if (Object(expected) !== expected && expected !== undefined && expected !== null) {
    throw invalidArgType('error', ['function', 'Error', 'RegExp', 'Object'], expected);
  }
  return { expected, message };
}

const about = (assertion: Assertion): Failure => ({ operator: assertion.name, stackStartFn: assertion });

function demand(assertion: Assertion, noun: string, outcome: Outcome, rest: unknown[]): void {
  const { expected, message } = readExpectation(rest);
  if (!outcome) {
    const details = `${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    failures().raise({ ...about(assertion), expected, message: `Missing expected ${noun}${details}` });
  }
  const problem = expected && mismatch(outcome?.error, expected);
  if (problem) failures().raise({ ...about(assertion), actual: outcome?.error, expected, message }, problem);
}

function forbid(assertion: Assertion, noun: string, outcome: Outcome, rest: unknown[]): void {
  if (!outcome) return;
  const { expected, message } = readExpectation(rest);
  const { error } = outcome;
  if (expected && mismatch(error, expected)) throw error;
  const text = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${error?.message}"`;
  failures().raise({ ...about(assertion), actual: error, expected, message: text });
}

export function throws(action: () => unknown, ...rest: unknown[]): void {
  demand(throws, 'exception', attempt(action), rest);
}

export function doesNotThrow(action: () => unknown, ...rest: unknown[]): void {
  forbid(doesNotThrow, 'exception', attempt(action), rest);
}

export async function rejects(subject: unknown, ...rest: unknown[]): Promise<void> {
  demand(rejects, 'rejection', await settle(subject), rest);
}

export async function doesNotReject(subject: unknown, ...rest: unknown[]): Promise<void> {
  forbid(doesNotReject, 'rejection', await settle(subject), rest);
}
